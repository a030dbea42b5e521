// What is known of a topic, beside its documents.
import { pairedBars } from "../figures/bars";
import { Fitted, GREY } from "../figures/drawing";
import { SaveButtons } from "../figures/save";
import { chartKey, intervalText, trendChart, trendFigure, yearsOf } from "../figures/trend";
import type { Keyword, Slice } from "../model/facts";
import { largest, sortedBy } from "../model/helpers";
import { model, shareIn, Topic } from "../model/model";
import type { Query } from "../model/select";
import type { Timeline } from "../model/timeline";
import { addressOf } from "../shell/address";
import { hooks } from "../shell/hooks";
import { h } from "../ui/dom";
import { capitalised, fieldName, grouped, numberedName, percent } from "../ui/format";
import { spelledOut, twoPlaces } from "../ui/format";
import { tint, TopicLink } from "../ui/links";
import { Bar, Card, Grid, numberCell, Own, Ranking } from "../ui/parts";

const within = ({ topic }: Topic, query: Query) => addressOf(`topic/${topic}`, query);

function keywordRow(keyword: Keyword, topic: Topic, most: number) {
  const { term, inside, overall, weight } = keyword;
  const row = (
    <tr>
      <td class="term">
        <a
          href={within(topic, { keyword: term })}
          data-tip={`Its weight in the fit (M): ${weight.toPrecision(2)}`}
        >
          <Own text={spelledOut(keyword)} />
        </a>
      </td>
      <td class="bars">
        <Bar part={inside / most} />
        <Bar part={overall / most} kind="overall" />
      </td>
      {numberCell(percent(inside))}
      <td class="number muted">{percent(overall)}</td>
    </tr>
  );
  if (hooks.keyword) row.append(<td class="controls">{hooks.keyword.controls(keyword, row)}</td>);
  return row;
}

const keywordFigure = (topic: Topic) =>
  pairedBars({
    series: [
      {
        name: `Topic ${numberedName(topic)} (n = ${grouped(topic.size)})`,
        fill: topic.colour.fill,
      },
      { name: `All ${model.unit}s (n = ${grouped(model.summary.counts.passages)})`, fill: GREY },
    ],
    rows: topic.keywords.map((own) => ({
      label: spelledOut(own),
      shares: [own.inside, own.overall],
    })),
    measure: `Share of ${model.unit}s that hold the keyword`,
  });

export function keywordCard(topic: Topic) {
  const most = largest(topic.keywords.flatMap(({ inside, overall }) => [inside, overall]));
  const hint = [
    `The share of ${model.unit}s that hold each, `,
    <span class="key">in this topic</span>,
    " and ",
    <span class="key overall">overall</span>,
    ". ",
    hooks.keyword?.hint(),
  ];
  const save = (
    <SaveButtons
      name={`keywords-${topic.topic}`}
      title={`Keywords of ${topic.name}`}
      draw={() => keywordFigure(topic)}
    />
  );
  return (
    <Card title="Keywords" hint={hint} tools={save} id="keywords">
      <Grid
        kind="keyword-bars"
        heads={["Keyword", "", "#Here", "#All", hooks.keyword?.head ?? false]}
      >
        {topic.keywords.map((keyword) => keywordRow(keyword, topic, most))}
      </Grid>
    </Card>
  );
}

const periodTable = (timeline: Timeline, topic: Topic) => (
  <Grid
    kind="periods"
    heads={[capitalised(timeline.noun), "#In the topic", "#Of", "#Share", "#95% interval"]}
  >
    {timeline.all.map((period) => (
      <tr>
        <td>
          <a href={within(topic, yearsOf(period))}>{period.label}</a>
        </td>
        {[period.amounts[topic.place], period.documents].map(grouped).map(numberCell)}
        {[percent(shareIn(period, topic)), intervalText(period, topic)].map(numberCell)}
      </tr>
    ))}
  </Grid>
);

export function trendCard(topic: Topic) {
  const [{ timeline }, { trend }] = [model, topic];
  if (!timeline || !trend) return null;
  const title = `Share of ${topic.name} over time`;
  const hint =
    `${percent(trend.early)} of the documents before ${model.facts.pivot}, and ` +
    `${percent(trend.late)} from then on. ${chartKey(timeline)}`;
  const draw = () => trendFigure(timeline, [{ timeline, topic }]);
  return (
    <Card
      title="Share over time"
      hint={hint}
      tools={<SaveButtons name={`trend-${topic.topic}`} title={title} draw={draw} />}
    >
      <Fitted
        kind="chart"
        label={title}
        draw={(...size) => trendChart({ timeline, topic }, ...size)}
      />
      <details>
        <summary>The counts</summary>
        {periodTable(timeline, topic)}
      </details>
    </Card>
  );
}

/** Headings belong to whole documents, so they count those that are mostly in the topic. */
export function headingCard(topic: Topic) {
  const listOf = (heading: string) =>
    model.facts.split
      ? addressOf("documents", { main: String(topic.topic), heading })
      : within(topic, { heading });
  const items = topic.headings.map(({ heading, documents }) => ({
    label: <a href={listOf(heading)}>{heading}</a>,
    size: documents,
    words: grouped(documents),
  }));
  return (
    items.length > 0 && (
      <Card
        title="Subject headings"
        id="headings"
        hint="MeSH headings and authors' keywords, the most telling first."
      >
        <Ranking items={items} />
      </Card>
    )
  );
}

/** The values of the most telling field in which the topic is commonest, allowing for chance. */
export function fieldCard(topic: Topic) {
  const [table] = model.facts.tables;
  const tempered = (slice: Slice) => slice.amounts[topic.place] / (slice.documents + 8);
  const best = sortedBy(table?.slices.filter(tempered) ?? [], (slice) => -tempered(slice)).slice(
    0,
    5,
  );
  const items = sortedBy(best, (slice) => -shareIn(slice, topic)).map((slice) => ({
    label: (
      <a href={within(topic, { field: table.field, value: slice.label })}>
        <Own text={slice.label} />
      </a>
    ),
    size: shareIn(slice, topic),
    words: `${percent(shareIn(slice, topic))} of ${grouped(slice.documents)}`,
  }));
  return (
    items.length > 0 && (
      <Card
        title={`By ${fieldName(table.field).toLowerCase()}`}
        hint="Where this topic takes a large share of the documents."
      >
        <Ranking items={items} />
      </Card>
    )
  );
}

export function relatedCard({ nearest, cosines }: Topic) {
  const items = nearest.slice(0, 5).map((place, i) => ({
    label: <TopicLink topic={model.topics[place]} />,
    style: tint(model.topics[place]),
    size: cosines[i],
    words: twoPlaces(cosines[i]),
  }));
  const related = items.filter(({ size }) => size >= 0.005);
  return (
    related.length > 0 && (
      <Card
        title="Related topics"
        id="related"
        hint="How far they use the same words, from 0 to 1."
      >
        <Ranking items={related} />
      </Card>
    )
  );
}

// The table of topics, by theme or in another order.
import { Sparkline } from "../figures/trend";
import { largest, sortedBy } from "../model/helpers";
import { model, Theme, Topic } from "../model/model";
import type { Query } from "../model/select";
import { amend } from "../shell/address";
import { hooks } from "../shell/hooks";
import { h } from "../ui/dom";
import { capitalised, firstKeywords, grouped, percent, subtopicTip, twoPlaces } from "../ui/format";
import { inOwnWords } from "../ui/language";
import { subtopicAddress, ThemeLink, tint, TopicLink, trendMark } from "../ui/links";
import { Bar, Card, Grid, Menu, Own } from "../ui/parts";

export const MEASURES = {
  clarity: "How well its first ten keywords alone pick out its texts, from 0 to 1.",
  steadiness: "How far several runs of the method agreed on this topic, from 0 to 1.",
};

export type Measure = keyof typeof MEASURES;

/** Those that this model's topics have. */
export const measures = () =>
  (Object.keys(MEASURES) as Measure[]).filter((name) =>
    model.topics.some((topic) => topic[name] !== null),
  );

export const subtopicChips = ({ subtopics }: Topic, chosen?: string) =>
  subtopics.length > 0 && (
    <div class="chips subtopics" role="group" aria-label="Subtopics" data-roving>
      {subtopics.map((own) => (
        <a
          class="chip"
          href={subtopicAddress(own)}
          aria-current={own.subtopic === chosen}
          data-tip={subtopicTip(own)}
        >
          <Own text={own.name} /> <span class="muted">{grouped(own.size)}</span>
        </a>
      ))}
    </div>
  );

const sizeCell = (size: number, most?: number) => (
  <td class="number size">
    {grouped(size)} <span class="muted">{percent(size / model.summary.counts.passages)}</span>
    {most !== undefined && <Bar part={size / most} />}
  </td>
);

function topicRow(topic: Topic, most: number, shown: Measure[]) {
  return (
    <tr style={tint(topic)}>
      <td>
        <TopicLink topic={topic} />
        <p class="keywords" {...inOwnWords(firstKeywords(topic))}>
          {firstKeywords(topic)}
        </p>
        {subtopicChips(topic)}
      </td>
      {sizeCell(topic.size, most)}
      {model.timeline && (
        <td class="course">
          <Sparkline topic={topic} />
          {trendMark(topic)}
        </td>
      )}
      {shown.map((name) => (
        <td class="number measure">{twoPlaces(topic[name])}</td>
      ))}
      {hooks.topicRow && <td class="controls">{hooks.topicRow(topic)}</td>}
    </tr>
  );
}

const themeRow = (theme: Theme, columns: number) => (
  <tr class="theme-row">
    <th scope="rowgroup">
      <ThemeLink theme={theme} />
    </th>
    {sizeCell(theme.size)}
    {columns > 2 && <td colspan={columns - 2} />}
  </tr>
);

/** Of one theme, or else of all. */
export function TopicTable({ query: { order }, theme }: { query: Query; theme?: Theme }) {
  const [topics, shown] = [theme?.topics ?? model.topics, measures()];
  const [canGroup, measure] = [!theme && model.hasThemes, shown.find((name) => name === order)];
  const most = largest(topics.map((topic) => topic.size));
  const rows = (some: Topic[]) =>
    sortedBy(some, (topic) => -(topic[measure ?? "size"] ?? 0)).map((own) =>
      topicRow(own, most, shown),
    );
  const heads = [
    "Topic and keywords",
    `#${capitalised(model.unit)}s`,
    ...(model.timeline ? ["Share over time"] : []),
    ...shown.map((name) => `#${capitalised(name)}`),
    ...(hooks.topicRow ? [""] : []),
  ];
  const menu = (
    <Menu
      label="Order"
      choices={[
        canGroup && ["", "By theme"],
        [canGroup ? "size" : "", "Largest first"],
        ...shown.map((name): [string, string] => [name, `By ${name}`]),
      ]}
      chosen={order}
      choose={(value) => amend({ order: value })}
    />
  );
  return (
    <Card title="Topics" tools={!theme && menu} id="topics">
      <Grid kind="topics" heads={heads}>
        {canGroup && !order
          ? model.themes.map((own) => [themeRow(own, heads.length), rows(own.topics)])
          : rows(topics)}
      </Grid>
      <p class="hint measure">{shown.map((name) => `${capitalised(name)}: ${MEASURES[name]} `)}</p>
    </Card>
  );
}

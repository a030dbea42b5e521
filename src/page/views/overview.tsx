// The first view: every topic, and how they came about.
import { TreemapCard } from "../figures/treemap";
import { DocumentMap, mapKey } from "../map/map";
import { last, sum } from "../model/helpers";
import { model } from "../model/model";
import type { Query } from "../model/select";
import { addressOf } from "../shell/address";
import { hooks, View } from "../shell/hooks";
import { Child, h } from "../ui/dom";
import { capitalised, counted, grouped, sourceName } from "../ui/format";
import { Card, Command, Grid, Heading, numberCell, Own } from "../ui/parts";
import { TopicTable } from "./topic-table";
import { updateCard } from "./update";

const MOST_SOURCES = 30;

const listOf = (query: Query) => addressOf("documents", query);

/** The same counts for each file, if the input was a few searches. */
function sourceTable() {
  const { sources = [] } = model.summary;
  const heads = ["File", "#Read", "#Duplicates", "#Otherwise left out", "#In a topic"];
  return (
    sources.length > 1 &&
    sources.length <= MOST_SOURCES && (
      <Grid kind="sources" heads={heads}>
        {sources.map(({ source, records, duplicates, left_out_otherwise: others, documents }) => (
          <tr>
            <td>
              <Own text={source} />
            </td>
            {[records, duplicates, others, documents].map(grouped).map(numberCell)}
          </tr>
        ))}
      </Grid>
    )
  );
}

function RecordFlow() {
  const { records, documents, passages, left_out: leftOut } = model.summary.counts;
  const line = (words: string, count: number, href?: string) => (
    <p>
      {href && count ? <a href={href}>{words}</a> : <span>{words}</span>}
      <span>{grouped(count)}</span>
    </p>
  );
  return (
    <Card title="What was read" hint="The counts that a PRISMA diagram needs. Each opens its list.">
      <ol class="flow" data-roving>
        <li>{line("Records read", records, listOf({ read: "all", order: "input" }))}</li>
        <li>
          {line("Left out", records - documents, listOf({ reason: "any" }))}
          {Object.entries(leftOut).map(([reason, count]) =>
            line(reason, count, listOf({ reason })),
          )}
        </li>
        <li>
          {line("Documents in a topic", documents, listOf({}))}
          {model.facts.split && line("passages", passages, addressOf("passages"))}
          {model.facts.marks.map(
            ({ name, documents: count }) => count > 0 && line(name, count, listOf({ mark: name })),
          )}
        </li>
      </ol>
      {sourceTable()}
    </Card>
  );
}

function Method() {
  const { topicle, command, language, counts, notes, too_common: tooCommon, edits } = model.summary;
  const terms = counted(counts.terms, `${capitalised(language ?? "")} term`.trim());
  const remarks: Child[] = [
    ...notes.map((note) => `${note.replace(/^[a-z]+ /, capitalised)}.`),
    tooCommon.length > 0 && [
      "Too common to tell topics apart: ",
      <Own text={tooCommon.join(", ")} />,
    ],
    edits.length > 0 && `Edited since: ${edits.join("; ")}.`,
  ];
  return (
    <Card
      title="How it was made"
      hint={`By topicle ${topicle}, from ${terms}. This command repeats it:`}
    >
      <Command text={command} />
      <ul class="notes">{remarks.map((remark) => remark && <li>{remark}</li>)}</ul>
    </Card>
  );
}

function scope(): Child {
  const { records, documents, passages } = model.summary.counts;
  const subtopics = sum(model.topics.map((topic) => topic.subtopics.length));
  const periods = model.timeline?.all;
  const parts = [
    sourceName(),
    model.hasThemes && counted(model.themes.length, "theme"),
    subtopics > 0 && counted(subtopics, "subtopic"),
    periods && model.timeline?.span === 1 && `${periods[0].from}–${last(periods).to}`,
    model.facts.split && <a href={addressOf("passages")}>{counted(passages, "passage")}</a>,
    records > documents && (
      <a href={listOf({ reason: "any" })}>{counted(records - documents, "record")} left out</a>
    ),
  ];
  return parts.filter(Boolean).map((part, i) => [i > 0 && " · ", part]);
}

export function overview(query: Query): View {
  const { documents } = model.summary.counts;
  const title = `${counted(model.topics.length, "topic")} in ${counted(documents, "document")}`;
  const map = new DocumentMap();
  const enlarge = (
    <a class="button" href={addressOf("map")}>
      Explore
    </a>
  );
  const content = [
    <Heading title={title} tools={hooks.overview?.()}>
      {scope()}
    </Heading>,
    updateCard(),
    <div class="pair figures">
      <TreemapCard />
      <Card
        title={`Map of the ${model.unit}s`}
        hint={mapKey()}
        tools={[enlarge, map.saveButtons(mapKey())]}
      >
        {map.element}
        {map.printed()}
      </Card>
    </div>,
    <TopicTable query={query} />,
    <div class="pair">
      <RecordFlow />
      <Method />
    </div>,
  ];
  return { title, content };
}

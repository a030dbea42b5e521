// A heat map of the topics by a field.
import { cellText, heatFigure, HeatScale } from "../figures/heat";
import { Printed, SaveButtons } from "../figures/save";
import { yearsOf } from "../figures/trend";
import type { Slice, Table } from "../model/facts";
import { chunks, sortedBy, sum } from "../model/helpers";
import { model, shareIn, Topic } from "../model/model";
import type { Query } from "../model/select";
import { addressOf, amend } from "../shell/address";
import type { View } from "../shell/hooks";
import { h } from "../ui/dom";
import { downloadCsv } from "../ui/download";
import { counted, fieldName, grouped, numberedName, percent, topicTip } from "../ui/format";
import { Badge, topicAddress, unitsPath } from "../ui/links";
import { Choice, Grid, Heading, Menu, Own } from "../ui/parts";
import { twoRows } from "./two-rows";

const PRINTED = { rows: 45, columns: 28 }; // on a page

const heatTables = () => [...model.facts.tables, ...(model.timeline ? [model.facts.periods] : [])];

export const hasHeatMap = () => heatTables().length > 0;

/** The standard deviation of the slices' years, by their documents. */
function spreadInTime(slices: Slice[]) {
  const dated = slices.filter((slice) => slice.year);
  const mean = (power: number) =>
    sum(dated.map(({ documents, year }) => documents * Number(year) ** power)) /
    sum(dated.map(({ documents }) => documents));
  return Math.sqrt(mean(2) - mean(1) ** 2);
}

function usualOrder({ slices }: Table) {
  if (2 * slices.filter(({ label }) => /^-?\d/.test(label)).length > slices.length) return "name";
  const followsTime = spreadInTime(slices) > 0.7 * spreadInTime(model.timeline?.full ?? []);
  return followsTime ? "time" : "size";
}

function sortRows({ slices }: Table, order: string) {
  const byName = ({ label: a }: Slice, { label: b }: Slice) =>
    parseFloat(a) - parseFloat(b) || a.localeCompare(b, undefined, { numeric: true });
  if (order === "name") return slices.slice().sort(byName);
  return sortedBy(slices, ({ year, documents }) => (order === "time" ? (year ?? 1e4) : -documents));
}

/** In order of time, the topics follow the rows, so that a succession shows as a diagonal. */
function sortColumns(rows: Slice[], order: string) {
  const middle = ({ place }: Topic) =>
    sum(rows.map((slice, row) => row * slice.amounts[place])) /
    (sum(rows.map((slice) => slice.amounts[place])) || 1);
  return order === "time" ? sortedBy(model.topics, middle) : model.relatedTogether;
}

function listOf(table: Table, slice: Slice, topic?: Topic) {
  const period = table === model.facts.periods && model.timeline?.all[table.slices.indexOf(slice)];
  const filter = period ? yearsOf(period) : { field: table.field, value: slice.label };
  const path = topic || table.voiced ? unitsPath() : "documents";
  return addressOf(path, { topic: topic && String(topic.topic), ...filter });
}

function heatCell(table: Table, slice: Slice, topic: Topic, scale: HeatScale) {
  const [share, heat] = [shareIn(slice, topic), scale.heat(slice, topic)];
  const count = `${grouped(slice.amounts[topic.place])} of ${counted(slice.documents, "document")}`;
  const tip = `${slice.label}\n${numberedName(topic)}\n${percent(share)}: ${count}`;
  return (
    <td class={heat > 0.6 ? "cell hot" : "cell"} style={`--heat:${heat.toFixed(2)}`}>
      {share > 0 && (
        <a href={listOf(table, slice, topic)} data-tip={tip} aria-label={percent(share)}>
          {cellText(share)}
        </a>
      )}
    </td>
  );
}

function heatTable(table: Table, rows: Slice[], columns: Topic[], scale: HeatScale) {
  const heads = columns.map((topic) => (
    <a class="slanted" href={topicAddress(topic)} data-tip={topicTip(topic)}>
      <Own text={topic.name} />
      <Badge topic={topic} />
    </a>
  ));
  const grid = (
    <Grid kind="heat" heads={[fieldName(table.field), "#Documents", ...heads, ""]}>
      {rows.map((slice) => (
        <tr class={scale.isThin(slice) && "thin"}>
          <th scope="row">
            <a href={listOf(table, slice)} data-tip={slice.label}>
              <Own text={slice.label} />
            </a>
          </th>
          <td class="number muted">{grouped(slice.documents)}</td>
          {columns.map((topic) => heatCell(table, slice, topic, scale))}
        </tr>
      ))}
    </Grid>
  );
  grid.classList.add("heat-frame", "unprinted");
  Object.assign(grid.dataset, { roving: "", scrolls: "" });
  return grid;
}

function downloadHeat({ field }: Table, rows: Slice[]) {
  const shares = (slice: Slice) =>
    model.topics.map((own) => Number(shareIn(slice, own).toFixed(4)));
  downloadCsv("topics-by-field.csv", [
    [field, "documents", ...model.topics.map(numberedName)],
    ...rows.map((slice) => [slice.label, slice.documents, ...shares(slice)]),
  ]);
}

function menus(table: Table, rows: Slice[], order: string, { a, b }: Query) {
  const rowChoices: Choice[] = [["", "a row…"], ...rows.map(({ label }): Choice => [label, label])];
  return [
    <Menu
      label="Field"
      choices={heatTables().map(({ field }) => [field, fieldName(field)])}
      chosen={table.field}
      choose={(by) => amend({ by, order: "", a: "", b: "" })}
    />,
    <Menu
      label="Order"
      choices={[
        ["size", "Largest first"],
        ["name", "By value"],
        model.timeline && ["time", "Earliest first"],
      ]}
      chosen={order}
      choose={(value) => amend({ order: value })}
    />,
    <Menu
      label="Compare"
      choices={rowChoices}
      chosen={a}
      choose={(value) => amend({ a: value })}
    />,
    <Menu label="with" choices={rowChoices} chosen={b} choose={(value) => amend({ b: value })} />,
  ];
}

function scope({ values, slices, covered, voiced }: Table) {
  const { documents } = model.summary.counts;
  return [
    values > slices.length && `The ${slices.length} commonest of ${counted(values, "value")}. `,
    covered < documents &&
      `The rows cover ${grouped(covered)} of ${counted(documents, "document")}. `,
    voiced && "In a dialogue, each speaker's own passages count as a document. ",
    <span class="unprinted">Click a cell to list its {model.unit}s.</span>,
  ];
}

export function fieldsView(query: Query): View | undefined {
  const table = heatTables().find(({ field }) => field === query.by) ?? heatTables()[0];
  if (!table) return undefined;
  const order = query.order || (table === model.facts.periods ? "time" : usualOrder(table));
  const rows = sortRows(table, order);
  const [columns, scale] = [sortColumns(rows, order), new HeatScale(rows)];
  const pair = [query.a, query.b].flatMap((label) => rows.find((own) => own.label === label) ?? []);
  const title = `Topics by ${fieldName(table.field).toLowerCase()}`;
  const pages = () =>
    chunks(rows, PRINTED.rows).flatMap((some) =>
      chunks(columns, PRINTED.columns).map((topics) =>
        heatFigure(table.field, some, topics, scale),
      ),
    );
  const tools = [
    <button id="download-fields" onclick={() => downloadHeat(table, rows)}>
      CSV
    </button>,
    <SaveButtons
      name="heat-map"
      title={title}
      draw={() => heatFigure(table.field, rows, columns, scale)}
    />,
  ];
  const content = [
    <Heading title={title} tools={tools}>
      {scope(table)}
    </Heading>,
    <div class="tools">{menus(table, rows, order, query)}</div>,
    pair.length === 2 && twoRows(pair, (slice, topic) => listOf(table, slice, topic)),
    <section class="card">
      <p class="hint unprinted">
        {scale.key}{" "}
        <span class="scale">
          0%
          <span />
          {scale.top}
        </span>
      </p>
      {heatTable(table, rows, columns, scale)}
      <Printed title={title} draw={pages} />
    </section>,
  ];
  return { title, content };
}

// A list of documents or passages, shown a page at a time.
import { sortedBy } from "../model/helpers";
import { model } from "../model/model";
import { documentItems, Item, passageItems, Query, Selection } from "../model/select";
import { addressOf, amend } from "../shell/address";
import { hooks } from "../shell/hooks";
import { prepareRoving } from "../shell/keyboard";
import { memory } from "../shell/memory";
import { Child, fill, h } from "../ui/dom";
import { counted, grouped } from "../ui/format";
import { keywordMarker } from "../ui/highlight";
import { Card, Menu, Notice } from "../ui/parts";
import { downloadList } from "./csv";
import { filterChips, filtersOf } from "./filters";
import { listGap } from "./gaps";
import { listRow, RowStyle } from "./row";

const FIRST_ROWS = 25;
const MORE_ROWS = 100;
const MOST_AT_ONCE = 3000;

const ORDERS = new Map<string | undefined, (item: Item) => number>([
  ["least", ({ passage }) => passage?.typicality ?? 0],
  ["newest", ({ document }) => -document.year],
  ["oldest", ({ document }) => document.year || 1e4],
  ["input", ({ document }) => document.number],
]);

function orderMenu({ order, q, like }: Query, isWhole: boolean, isFiltered: boolean) {
  const best = isWhole
    ? "Most passages first"
    : q || like
      ? "Best match first"
      : "Most typical first";
  const isInputFirst = isWhole && !isFiltered;
  return (
    <Menu
      label="Order"
      choices={[
        ["", isInputFirst ? "As they were read" : best],
        !isWhole && ["least", "Least typical first"],
        model.timeline && ["newest", "Newest first"],
        model.timeline && ["oldest", "Oldest first"],
        !isInputFirst && ["input", "As they were read"],
      ]}
      chosen={order}
      choose={(value) => amend({ order: value })}
    />
  );
}

/** The rows, with buttons that show more. As many are shown as the reader last saw here. */
async function pagedRows(items: Item[], style: RowStyle, noun: string): Promise<Child> {
  const [list, footer, own] = [<ol class="entries" />, <div class="more" />, memory];
  async function showUpTo(count: number) {
    footer.replaceChildren();
    const next = items.slice(list.children.length, count);
    const records = await model.source.records(next.map(({ document }) => document.number));
    const rows = next.map((item, i) => listRow(item, records[i], style));
    rows.forEach(prepareRoving);
    list.append(...rows);
    own.rows = list.children.length;
    if (own.rows < items.length) fill(footer, moreButtons(own.rows));
    return rows[0];
  }
  const showAndFocus = async (count: number) =>
    (await showUpTo(count)).querySelector<HTMLElement>(".title")?.focus({ preventScroll: true });
  const moreButtons = (shown: number) => [
    <span class="hint">
      The first {grouped(shown)} of {counted(items.length, noun)}.
    </span>,
    <button id="more" onclick={() => showAndFocus(shown + MORE_ROWS)}>
      Show more
    </button>,
    items.length <= MOST_AT_ONCE && (
      <button id="all" onclick={() => showAndFocus(items.length)}>
        Show all
      </button>
    ),
  ];
  await showUpTo(Math.max(own.rows ?? 0, FIRST_ROWS));
  return [list, footer];
}

interface ListProperties {
  selection: Selection;
  /** The filters that the reader can take off, and those that make the view what it is. */
  query: Query;
  fixed?: Query;
  /** Lists whole documents, even if they were split. */
  ofDocuments?: boolean;
}

/** Of documents that were split, the same selection counted the other way. */
function otherCount(selection: Selection, filters: Query, isWhole: boolean) {
  const count = (isWhole ? selection.passages : documentItems(selection)).length;
  const noun = isWhole ? "passage" : "document";
  return (
    <span class="muted other-count">
      {isWhole ? "with " : "in "}
      <a href={addressOf(`${noun}s`, filters)}>{counted(count, noun)}</a>
    </span>
  );
}

export async function listCard({ selection, query, fixed, ofDocuments }: ListProperties) {
  const { entries, problem } = selection;
  const isWhole = !!ofDocuments && model.facts.split;
  const filters: Query = { ...query, ...fixed, order: "" };
  const isFiltered = filtersOf(query).length > 0;
  const found = isWhole ? documentItems(selection) : passageItems(selection);
  const key = ORDERS.get(query.order || (isWhole && !isFiltered ? "input" : ""));
  const items = key ? sortedBy(found, key) : found;
  const keywords = query.keyword
    ? model.vocabulary.filter(({ term }) => term === query.keyword)
    : model.subtopic(query.subtopic)?.keywords;
  const marker = selection.marker ?? (keywords && keywordMarker(keywords));
  const style = { entries, isWhole, marker, topic: model.topic(filters.topic), q: query.q };
  const noun = query.reason || query.read ? "record" : isWhole ? "document" : model.unit;
  const hasPlaced = selection.passages.length > 0;
  const title = [
    <span class="found">{counted(items.length, noun)}</span>,
    model.facts.split && hasPlaced && [" ", otherCount(selection, filters, isWhole)],
  ];
  const tools = items.length > 0 && [
    orderMenu(query, isWhole, isFiltered),
    hasPlaced && (
      <a class="button" href={addressOf("map", filters)} data-tip="Show these on the map">
        Map
      </a>
    ),
    <button
      id="download-list"
      data-tip="Save the whole list"
      onclick={() => downloadList(items, entries, isWhole)}
    >
      CSV
    </button>,
  ];
  const card = (
    <Card id="list" title={title} tools={tools}>
      {filterChips(query)}
      {hooks.list?.(items, filters)}
      {problem ? <Notice>{problem}</Notice> : listGap(entries, !!query.q)}
      {items.length
        ? await pagedRows(items, style, noun)
        : !problem && <p class="muted">Nothing matches.</p>}
    </Card>
  );
  card.toggleAttribute("data-target", !!fixed && isFiltered);
  return card;
}

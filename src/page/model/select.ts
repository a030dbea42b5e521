// Finds the documents or passages that an address asks for.
import type { Entries, Entry, Passage } from "./entries";
import { sortedBy } from "./helpers";
import { model } from "./model";
import type { Hits, Marker } from "./source";

/** The part of an address after the "?". */
export type Query = Partial<Record<string, string>>;

/** A row of a list: a passage, or a document with its best passage, or if all match, its first. */
export interface Item {
  document: Entry;
  passage: Passage | undefined;
  matches: number;
}

export interface Selection {
  entries: Entries;
  /** In the search's order, or else the most typical first. */
  passages: Passage[];
  /** Those that match, but are in no topic. */
  leftOut: Entry[];
  /** Finds what was searched for in a text. */
  marker?: Marker;
  /** Why the search failed. */
  problem?: string;
}

type Test<T> = false | undefined | "" | ((item: T) => boolean);

function passing<T>(items: T[], tests: Test<T>[]) {
  for (const test of tests) if (test) items = items.filter(test);
  return items;
}

function documentTests({ from, to, mark, heading, main }: Query, entries: Entries): Test<Entry>[] {
  const bit = model.facts.marks.findIndex(({ name }) => name === mark);
  const [first, end] = [Number(from), Number(to || from)];
  const headingNumber = model.headings.findIndex((own) => sameWords(own, heading));
  return [
    from && (({ year }) => year >= first && year <= end),
    mark && (({ marks }) => bit >= 0 && ((marks >> bit) & 1) === 1),
    heading && ((document) => entries.hasHeading(document, headingNumber)),
    main && (({ topic }) => topic?.topic === Number(main)),
  ];
}

const sameWords = (a: string, b = "") => a.toLowerCase() === b.toLowerCase();

function passageTests(query: Query, entries: Entries): Test<Passage>[] {
  const { theme, topic, subtopic, keyword, field, value } = query;
  const [ownTheme, ownTopic] = [model.theme(theme), model.topic(topic)];
  const terms = model.vocabulary.flatMap(({ term }, i) => (term === keyword ? [i] : []));
  const table = model.facts.tables.find((own) => own.field === field);
  const slice = table?.slices.find(({ label }) => label === value);
  const hasValue = ({ voice, document }: Passage) =>
    !!table &&
    !!slice &&
    (table.voiced && voice
      ? table.slices[voice - 1] === slice
      : entries.slicesOf(document, table).includes(slice));
  return [
    theme && ((passage) => passage.topic.theme === ownTheme),
    topic && ((passage) => passage.topic === ownTopic),
    subtopic && ((passage) => passage.subtopic?.subtopic === subtopic),
    keyword && ((passage) => terms.some((term) => entries.holds(passage, term))),
    field && hasValue,
  ];
}

function everything({ reason, read, topic }: Query, entries: Entries): Selection {
  const leftOut = reason || read ? entries.documents.filter((document) => document.reason) : [];
  return { entries, passages: entries.typicalFirst(model.topic(topic)), leftOut };
}

function fromHits({ hits, marker }: Hits, entries: Entries): Selection {
  const [passages, leftOut]: [Passage[], Entry[]] = [[], []];
  for (const { document: number, place } of hits) {
    const document = entries.byNumber.get(number);
    if (document?.reason) leftOut.push(document);
    for (const passage of document?.passages ?? [])
      if (place === undefined || place === passage.place) passages.push(passage);
  }
  return { entries, passages, leftOut: [...new Set(leftOut)], marker };
}

async function search({ q = "", like }: Query, entries: Entries): Promise<Selection> {
  try {
    const known = like ? like.split(",").map((number) => Number(number) - 1) : [];
    return fromHits(await model.source.search({ q, like: known }), entries);
  } catch (error) {
    return { entries, passages: [], leftOut: [], problem: (error as Error).message };
  }
}

/** A `reason`, which may be "any", asks only for records that were left out; `read` adds them. */
export async function select(query: Query): Promise<Selection> {
  const entries = await model.entries();
  const { q, like, reason } = query;
  const found = q || like ? await search(query, entries) : everything(query, entries);
  const [ofDocuments, ofPassages] = [documentTests(query, entries), passageTests(query, entries)];
  const passages = passing(reason ? [] : found.passages, [
    ...ofPassages,
    ...ofDocuments.map((test) => test && (({ document }: Passage) => test(document))),
  ]);
  const leftOut = passing(ofPassages.some(Boolean) ? [] : found.leftOut, [
    ...ofDocuments,
    reason && ((document) => reason === "any" || document.reason === reason),
  ]);
  return { ...found, passages, leftOut };
}

const leftOutItems = ({ leftOut }: Selection): Item[] =>
  leftOut.map((document) => ({ document, passage: undefined, matches: 0 }));

export const passageItems = (selection: Selection): Item[] =>
  selection.passages
    .map((passage): Item => ({ document: passage.document, passage, matches: 1 }))
    .concat(leftOutItems(selection));

/** Those with the most passages that match come first. */
export function documentItems(selection: Selection): Item[] {
  const items = new Map<Entry, Item>();
  for (const passage of selection.passages) {
    const item = items.get(passage.document) ?? { document: passage.document, passage, matches: 0 };
    items.set(passage.document, item);
    item.matches++;
  }
  for (const item of items.values())
    if (item.matches === item.document.passages.length) item.passage = item.document.passages[0];
  return sortedBy([...items.values()], (item) => -item.matches).concat(leftOutItems(selection));
}

// Searches the records that a report carries, and ranks them as src/model/search/search.c does.
import type { Entry } from "../model/entries";
import { lazy, sortedBy, sum } from "../model/helpers";
import { model } from "../model/model";
import type { DocumentRecord } from "../model/records";
import type { Hits } from "../model/source";
import { searchedValue, unknownValue, valueMatches } from "../search/fields";
import { markerFor, scores } from "../search/marker";
import { normalise } from "../search/normalise";
import { isInText, Query, Term } from "../search/query";
import { allCarriedRecords } from "./blocks";

interface Indexed {
  entry: Entry;
  record: DocumentRecord;
  /** In normal form. */
  title: string;
  text: string;
  words: number;
}

const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.75];

const normal = (text: string) => normalise(text, model.facts.search);

const index = lazy(async () => {
  const { byNumber } = await model.entries();
  return (await allCarriedRecords()).flatMap((record): Indexed[] => {
    const entry = byNumber.get(record.number);
    if (!entry || !model.facts.search.reasons.includes(entry.reason)) return [];
    const [title, text] = [normal(record.title), normal(record.texts.join(""))];
    return [{ entry, record, title, text, words: (title + text).split(" ").length }];
  });
});

function countInText({ usual, pattern }: Term, title: string, text: string) {
  const count = (part: string) => (pattern && part.match(pattern)?.length) || 0;
  return (usual === "text" ? 0 : count(title)) + (usual === "title" ? 0 : count(text));
}

/** How often each document holds the term. */
function countTerm(query: Query, term: Term, documents: Indexed[]) {
  if (isInText(term)) return documents.map(({ title, text }) => countInText(term, title, text));
  const values = documents.map(({ entry, record }) => searchedValue(term, entry, record));
  const problem = values.every((value) => value === undefined)
    ? "no record has this field in the report; to look for it as words, put quotes around it"
    : unknownValue(term);
  if (problem) query.refuse(problem, term.place);
  return values.map((value) => Number(value !== undefined && valueMatches(term, value)));
}

function bm25(count: number, length: number, holders: number, documents: number) {
  const damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * length);
  return (
    (Math.log((1 + documents) / (holders + 0.5)) * count * (SATURATION + 1)) / (count + damping)
  );
}

/** A split document's passages that hold a word; or else the whole document. */
function hitsOf({ record, title }: Indexed, terms: Term[]): Hits["hits"] {
  const document = record.number;
  const passages = (model.facts.split ? record.texts.map(normal) : []).flatMap((text, place) =>
    terms.some((term) => countInText(term, place ? "" : title, text)) ? [{ document, place }] : [],
  );
  return passages.length ? passages : [{ document }];
}

export async function searchRecords(text: string): Promise<Hits> {
  const query = new Query(text, model.facts.search);
  const documents = await index();
  const columns = query.terms.map((term) => countTerm(query, term, documents));
  const holders = columns.map((column) => column.filter(Boolean).length);
  const words = sum(documents.map((document) => document.words));
  const matches = documents.flatMap((document, i) => {
    const counts = columns.map((column) => column[i]);
    if (!query.holds(counts)) return [];
    const length = (document.words * documents.length) / words;
    const parts = query.terms.map((term, t) =>
      scores(term) ? bm25(counts[t], length, holders[t], documents.length) : 0,
    );
    return [{ document, score: Math.fround(sum(parts)) }];
  });
  const wanted = query.terms.filter(scores);
  const ranked = sortedBy(matches, ({ score }) => -score);
  return {
    hits: ranked.flatMap(({ document }) => hitsOf(document, wanted)),
    marker: markerFor(text),
  };
}

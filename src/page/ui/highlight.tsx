// Marks words in text, and picks the stretch of a text that has the most of them.
import type { Keyword } from "../model/facts";
import { sortedBy } from "../model/helpers";
import type { Marker } from "../model/source";
import { Child, h } from "./dom";

const UNSPACED = /[\u0e00-\u0e7f\u2e80-\ud7ff]/;

const stemOf = (word: string) => word.replace(/(\p{L}{4})(ing|ed|es|ies|al|ic|[aeosy])$/u, "$1");

/** The longest first. "[]" matches nothing. */
const anyOf = (words: string[]) =>
  sortedBy(words, (word) => -word.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/[ -]/g, "[ -]?"))
    .join("|") || "[]";

/** The page has no stemmer, so a word's other forms are told by their length. The words share the
 * classes of letters, which are slow to compile. */
export function patternOf(words: string[]) {
  const stems = words.filter((word) => !UNSPACED.test(word)).map(stemOf);
  const [long, short] = [true, false].map((is) =>
    anyOf(stems.filter((stem) => stem.length > 3 === is)),
  );
  const spaced = `(?<![\\p{L}\\p{N}])(?:(?:${long})(?:[a-z]ing|\\p{L}{0,3})|(?:${short})s?)(?![\\p{L}\\p{N}])`;
  return `${spaced}|${anyOf(words.filter((word) => UNSPACED.test(word)))}`;
}

export function markerOf(words: string[]): Marker {
  const pattern = new RegExp(patternOf(words), "giu");
  return (text) =>
    Array.from(text.matchAll(pattern), ({ 0: match, index = 0 }) => [index, index + match.length]);
}

const markers = new WeakMap<Keyword[], Marker>();

/** Marks the first ten. */
export function keywordMarker(keywords: Keyword[]) {
  const spellings = keywords
    .slice(0, 10)
    .flatMap(({ term, abbreviation }) => [term, abbreviation ?? term]);
  const marker = markers.get(keywords) ?? markerOf([...new Set(spellings)]);
  markers.set(keywords, marker);
  return marker;
}

export function highlighted(text: string, marker: Marker): Child {
  const parts = [];
  let done = 0;
  for (const [start, end] of marker(text)) {
    parts.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return [parts, text.slice(done)];
}

/** The text's first `length` characters or so, up to the end of a word. */
export function shortened(text: string, length: number) {
  const start = text.slice(0, length).replace(/ \S{0,20}$|[\ud800-\udbff]$/, "");
  return text.length > length ? `${start}…` : text;
}

/** The stretch of about `length` characters with the most marks, from a sentence's start. */
export function excerpt(text: string, marker: Marker, length: number) {
  if (text.length <= length) return text;
  const marks = marker(text)
    .slice(0, 200)
    .map(([start]) => start);
  const score = (start: number) =>
    marks.filter((mark) => mark >= start && mark < start + length - 25).length;
  let start = 0;
  for (const { 0: stop, index = 0 } of text.matchAll(/[.!?]\s+|。/g))
    if (score(index + stop.length) > score(start)) start = index + stop.length;
  if (marks.length && !score(start)) start = Math.max(0, marks[0] - 40);
  return (start ? "…" : "") + shortened(text.slice(start), length);
}

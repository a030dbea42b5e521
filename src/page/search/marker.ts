// Finds a query's words in a text as it is written, to highlight them.
import { sortedBy } from "../model/helpers";
import { model } from "../model/model";
import type { Marker } from "../model/source";
import { isUnspaced, normalise } from "./normalise";
import { isInText, Query, Term } from "./query";

/** A word, or one character where words are not spaced, with what follows it. */
const PIECE =
  /([\u2e80-\ud7ff]|(?:(?![\u2e80-\ud7ff])[\p{L}\p{N}\p{M}\p{Cf}])+(?:['’]s\b)?)([^\p{L}\p{N}\p{M}]*)/gu;

/** Whether it counts in a document's favour. */
export const scores = (term: Term) => !term.isNegated && isInText(term);

/** The normal form, and for each of its characters the stretch of the text that it came from. */
function traced(text: string) {
  let normal = "";
  const origins: [number, number][] = [];
  for (const { 0: piece, 1: word, index = 0 } of text.matchAll(PIECE)) {
    const joins = /[^ -]$/.test(normal) && isUnspaced(normal.slice(-1)) !== isUnspaced(word);
    normal += (joins ? "-" : "") + normalise(piece, model.facts.search);
    while (origins.length < normal.length) origins.push([index, index + word.length]);
  }
  return { normal, origins };
}

export function markerFor(query: string): Marker {
  const terms = query ? new Query(query, model.facts.search).terms.filter(scores) : [];
  return (text) => {
    const { normal, origins } = traced(text);
    const found = terms.flatMap(({ pattern }) => (pattern ? [...normal.matchAll(pattern)] : []));
    const marks: [number, number][] = [];
    for (const { 0: match, index = 0 } of sortedBy(found, (own) => own.index ?? 0)) {
      const [start, end] = [origins[index][0], origins[index + match.length - 1][1]];
      const last = marks[marks.length - 1];
      if (last && start < last[1]) last[1] = Math.max(last[1], end);
      else marks.push([start, end]);
    }
    return marks;
  };
}

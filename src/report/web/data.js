// The model, unpacked. The scripts of this folder share one scope, in the order of ../html.c.
"use strict";

/** @param {string} id */
function embedded(id) {
  const holder = /** @type {HTMLElement} */ (document.getElementById(id));
  return JSON.parse(holder.textContent || "");
}

/**
 * Undoes tp_embed_packed.
 * @param {string} text
 * @param {number} most
 */
function unpack(text, most = Infinity) {
  const numbers = [];
  for (let i = 0, value = 0, scale = 1; i < text.length && numbers.length < most; i++) {
    const code = text.charCodeAt(i);
    if (code < 93) {
      value += (code - 63) * scale;
      scale *= 28;
    } else {
      numbers.push(value + (code - 93) * scale);
      value = 0;
      scale = 1;
    }
  }
  return numbers;
}

/**
 * Puts off a piece of work until it is first needed.
 * @template T
 * @param {() => T} make
 */
function lazy(make) {
  /** @type {T[]} */
  const made = [];
  return () => (made.length ? made[0] : (made[0] = make()));
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @type {Facts} */
const facts = embedded("facts");
const summary = facts.summary;
const unit = facts.split ? "passage" : "document";
const hasTrends = facts.trends.length > 0;

/** @type {Keyword[]} Every topic's keywords, each once. */
const vocabulary = [];

/** @type {Topic[]} */
const topics = (() => {
  const terms = unpack(facts.terms).reverse();
  const places = new Map();
  /** @param {Keyword} keyword */
  const enter = (keyword) => {
    const term = terms.pop();
    if (!places.has(term)) places.set(term, vocabulary.push(keyword) - 1);
    return places.get(term);
  };
  return summary.topics.map((topic, place) => ({
    ...topic,
    place,
    terms: topic.keywords.map(enter),
    passages: [],
  }));
})();

const topicsByNumber = new Map(topics.map((topic) => [topic.topic, topic]));

/** @param {number} number */
const topicNumbered = (number) => /** @type {Topic} */ (topicsByNumber.get(number));

const cosines = unpack(facts.likeness);

/**
 * From 0 to 1: how far two different topics use the same words.
 * @param {Topic} a
 * @param {Topic} b
 */
function likeness(a, b) {
  const later = Math.max(a.place, b.place);
  return cosines[(later * (later - 1)) / 2 + Math.min(a.place, b.place)] / 1000;
}

/** @type {Passage[]} A document that was not split is its own one passage. */
const passages = [];

/** @type {Doc[]} */
const docs = embedded("entries")
  .slice(0, -1)
  .map(
    (/** @type {Entry} */ [id, title, packed, parts, fields = {}], /** @type {number} */ index) => {
      const [year, retracted, length] = unpack(packed, 3);
      /** @type {Doc} */
      const doc = {
        index,
        id,
        title,
        year,
        retracted: retracted > 0,
        length,
        passages: [],
        fields,
        packed,
      };
      for (let i = 0; i < parts.length; i += 2) {
        const [place, voice, , , typicality, , number] = unpack(parts[i], 7);
        const topic = topicNumbered(number);
        const passage = {
          index: passages.length,
          doc,
          place,
          voice,
          topic,
          typicality,
          text: parts[i + 1],
          packed: parts[i],
        };
        passages.push(passage);
        doc.passages.push(passage);
        topic.passages.push(passage);
      }
      return doc;
    },
  );

const isPartial = passages.length < summary.counts.passages;

/**
 * @param {Passage} passage
 * @returns {Details}
 */
function detailsOf(passage) {
  const [, , marks, fit, , parts, ...numbers] = unpack(passage.packed);
  const words = ["poor fit", "little text", "suspected duplicate", "moved by hand"];
  const mix = [];
  for (let i = 0; i < parts; i++) {
    mix.push({ topic: topicNumbered(numbers[2 * i]), share: numbers[2 * i + 1] / 1000 });
  }
  let term = -1;
  return {
    marks: words.filter((_, bit) => (marks >> bit) & 1),
    fit: fit / 1000,
    mix,
    terms: numbers.slice(2 * parts).map((step) => (term += step)),
  };
}

/**
 * The document's values of one of `facts.tables`.
 * @param {Doc} doc
 * @param {Table} table
 */
function slicesOf(doc, table) {
  const numbers = unpack(doc.packed);
  let at = 3;
  for (let skip = facts.tables.indexOf(table); skip > 0; skip--) at += 1 + numbers[at];
  return numbers.slice(at + 1, at + 1 + numbers[at]).map((slice) => table.slices[slice]);
}

/**
 * The part of a split document's text that is in each topic, the largest first.
 * @param {Doc} doc
 */
function textSharesOf(doc) {
  const numbers = unpack(doc.packed);
  const shares = [];
  let at = 3;
  for (let skip = facts.tables.length; skip > 0; skip--) at += 1 + numbers[at];
  for (; at < numbers.length; at += 2) {
    shares.push({ topic: topicNumbered(numbers[at]), share: numbers[at + 1] / 10000 });
  }
  return shares.sort((a, b) => b.share - a.share);
}

const voices = facts.tables.find((table) => table.voiced);

/** @param {Passage} passage */
function speakerOf({ doc, voice }) {
  const slice = voices && voices.slices[voice - 1];
  return (voice ? slice && slice.label : doc.fields.speaker) || "";
}

/**
 * @param {Passage} passage
 * @param {Table} table
 * @param {string} value
 */
const hasValue = (passage, table, value) =>
  table.voiced && passage.voice
    ? speakerOf(passage) === value
    : slicesOf(passage.doc, table).some((slice) => slice.label === value);

/**
 * @param {Slice} slice
 * @param {Topic} topic
 */
const shareIn = (slice, topic) => slice.amounts[topic.place] / slice.documents;

/** @param {Slice} period */
function yearsOf(period) {
  const half = (facts.span - 1) / 2;
  return { from: String(period.year - half), to: String(period.year + half) };
}

// Where each document and passage lies, as entries.c writes it: one long run of small numbers.
import type { Slice, Table } from "./facts";
import type { Model, Subtopic, Topic } from "./model";

export interface Entry {
  number: number;
  /** Why it was left out, or "". */
  reason: string;
  marks: number;
  /** Or 0. */
  year: number;
  /** The number of the document that it duplicates, or -1. */
  original: number;
  /** Whether the source has its text. */
  hasText: boolean;
  topic: Topic | undefined;
  /** Its number of passages, of which `passages` are those in a topic. */
  length: number;
  passages: Passage[];
  /** Where its lists start among the numbers. */
  at: number;
}

/** A document that is not split is its own one passage. */
export interface Passage {
  index: number;
  document: Entry;
  place: number;
  topic: Topic;
  subtopic: Subtopic | undefined;
  marks: number;
  /** In a dialogue, its speaker's slice plus 1; else 0. */
  voice: number;
  fit: number;
  typicality: number;
  at: number;
}

export interface Share {
  topic: Topic;
  share: number;
}

const MOST_TYPICAL = 2 ** 21;

/** Undoes LEB128. */
function unpackNumbers(bytes: Uint8Array) {
  const numbers = new Uint32Array(bytes.length);
  let count = 0;
  for (let i = 0, value = 0, shift = 0; i < bytes.length; i++) {
    value |= (bytes[i] & 127) << shift;
    shift += 7;
    if (bytes[i] < 128) {
      numbers[count++] = value;
      value = shift = 0;
    }
  }
  return numbers.subarray(0, count);
}

/** The short lists stay among the numbers until needed, which keeps a large model quick to open. */
export class Entries {
  readonly documents: Entry[] = [];
  readonly passages: Passage[] = [];
  readonly byNumber = new Map<number, Entry>();
  private readonly numbers: Uint32Array;
  private readonly sorted = new Map<Topic | undefined, Passage[]>();
  private at = 0;

  constructor(
    bytes: Uint8Array,
    private readonly model: Model,
  ) {
    this.numbers = unpackNumbers(bytes);
    while (this.at < this.numbers.length) this.readDocument();
  }

  private next() {
    return this.numbers[this.at++];
  }

  /** Where a list starts, so many after the one at `at`. Each starts with its length. */
  private after(at: number, lists: number) {
    for (; lists > 0; lists--) at += 1 + this.numbers[at];
    return at;
  }

  private list(start: number, skipped: number) {
    const at = this.after(start, skipped);
    return this.numbers.subarray(at + 1, at + 1 + this.numbers[at]);
  }

  private readDocument() {
    const { facts, topics } = this.model;
    const document: Entry = {
      number: this.next(),
      reason: facts.reasons[this.next()],
      marks: this.next(),
      year: this.next(),
      original: this.next() - 1,
      hasText: this.next() > 0,
      topic: topics[this.next() - 1],
      length: this.next(),
      passages: [],
      at: this.at,
    };
    this.at = this.after(this.at, 2 + facts.tables.length);
    for (let place = 0; place < document.length; place++) this.readPassage(document, place);
    this.documents.push(document);
    this.byNumber.set(document.number, document);
  }

  private readPassage(document: Entry, place: number) {
    const topic = this.model.topics[this.next() - 1];
    if (!topic) return;
    const passage: Passage = {
      index: this.passages.length,
      document,
      place,
      topic,
      subtopic: topic.subtopics[this.next() - 1],
      marks: this.next(),
      voice: this.next(),
      fit: this.next() / 1000,
      typicality: this.next(),
      at: this.at,
    };
    this.at = this.after(this.at, 2);
    document.passages.push(passage);
    this.passages.push(passage);
  }

  /** The passages of a topic, or of all. The list is shared, so leave it as it is. */
  typicalFirst(topic: Topic | undefined) {
    const sort = () => {
      const all = this.passages;
      const own = topic ? all.filter((passage) => passage.topic === topic) : all;
      // Plain numbers sort several times faster than objects do.
      const keys = new Float64Array(
        own.map((one) => (MOST_TYPICAL - one.typicality) * all.length + one.index),
      );
      return Array.from(keys.sort(), (key) => all[key % all.length]);
    };
    const passages = this.sorted.get(topic) ?? sort();
    this.sorted.set(topic, passages);
    return passages;
  }

  /** A passage's own topic comes first. Otherwise they go from the largest down. */
  sharesOf(item: Entry | Passage): Share[] {
    const isDocument = "passages" in item;
    if (isDocument && item.topic && !this.model.facts.split) return this.sharesOf(item.passages[0]);
    const pairs = this.list(item.at, 0);
    const shares = [];
    for (let i = 0; i < pairs.length; i += 2)
      shares.push({ topic: this.model.topics[pairs[i]], share: pairs[i + 1] / 1000 });
    return isDocument ? shares.sort((a, b) => b.share - a.share) : shares;
  }

  /** The keywords that it holds, by their places in the model's vocabulary. */
  termsOf(passage: Passage) {
    let term = -1;
    return Array.from(this.list(passage.at, 1), (step) => (term += step));
  }

  holds(passage: Passage, term: number) {
    let at = this.after(passage.at, 1);
    let own = -1;
    for (const end = at + this.numbers[at]; at < end && own < term;) own += this.numbers[++at];
    return own === term;
  }

  hasHeading(document: Entry, heading: number) {
    return this.list(document.at, 1).includes(heading);
  }

  slicesOf(document: Entry, table: Table): Slice[] {
    const places = this.list(document.at, 2 + this.model.facts.tables.indexOf(table));
    return Array.from(places, (place) => table.slices[place]);
  }
}

// All that the page asks of the outside. A report answers from the data that it carries, and the
// app from the engine.
import type { Facts } from "./facts";
import type { DocumentRecord } from "./records";

/** Gives the start and the end of each stretch of the text that is to be highlighted, in order. */
export type Marker = (text: string) => [number, number][];

export interface Search {
  /** A query in the language of `topicle show --search`, or "". */
  q: string;
  /** The numbers of documents to rank the others by likeness to. */
  like: number[];
}

export interface Hits {
  /** Documents' numbers, the best first, each with a passage's place if only that matches. */
  hits: { document: number; place?: number }[];
  marker: Marker;
}

/** A document's number is its place among the records that were read, from 0. */
export interface Source {
  /** What the overview needs. */
  facts(): Promise<Facts>;
  /** Where each document and passage lies; see entries.ts. */
  entries(): Promise<Uint8Array>;
  /** The titles, fields and text of those documents, in the same order. */
  records(documents: number[]): Promise<DocumentRecord[]>;
  /** Rejects a query that it cannot understand, with a message for the reader. */
  search(search: Search): Promise<Hits>;
}

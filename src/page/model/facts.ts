// The JSON that facts.c writes. Its `summary` is summary.json.
import type { SearchRules } from "../search/rules";

export interface Keyword {
  term: string;
  abbreviation?: string;
  /** In the matrix M. */
  weight: number;
  /** The shares of the topic's passages, and of all, that hold it. */
  inside: number;
  overall: number;
}

export interface SummarySubtopic {
  /** Such as "3.2". */
  subtopic: string;
  name: string;
  size: number;
  keywords: Keyword[];
}

export interface SummaryTopic {
  topic: number;
  name: string;
  size: number;
  share: number;
  clarity: number | null;
  steadiness: number | null;
  keywords: Keyword[];
  headings: { heading: string; documents: number }[];
  subtopics: SummarySubtopic[];
}

export interface Update {
  /** Numbers of records. */
  read: number;
  added: number;
  known: number;
  revised: number;
  retracted: number;
  deleted: number;
  topics: { topic: number; before: number; added: number; is_new: boolean }[];
}

export interface Summary {
  topicle: string;
  command: string;
  language: string | null;
  settings: { "no-text"?: boolean; weights?: string[] | null; guide?: string | null };
  counts: {
    records: number;
    documents: number;
    passages: number;
    terms: number;
    left_out: Record<string, number>;
  };
  /** Absent for a folder of many files. */
  sources?: {
    source: string;
    records: number;
    duplicates: number;
    left_out_otherwise: number;
    /** Those kept that may be copies. */
    doubtful: number;
    documents: number;
  }[];
  notes: string[];
  edits: string[];
  /** The latest last. */
  updates?: Update[];
  too_common: string[];
  topics: SummaryTopic[];
  themes: { theme: number; name: string; size: number; topics: number[] }[];
}

/** The documents of one period, or with one value of a field. */
export interface Slice {
  label: string;
  documents: number;
  /** Their mean year, or the middle of a period. */
  year: number | null;
  /** By topic: the documents' shares, added up. */
  amounts: number[];
  /** For periods, by topic: the ends of the share's 95% interval. */
  low?: number[];
  high?: number[];
}

export interface Table {
  field: string;
  /** That the field has; the rarest may have no slice. */
  values: number;
  /** The documents that are in a slice. */
  covered: number;
  /** Its slices are speakers who take turns. */
  voiced: boolean;

  slices: Slice[];
}

export interface Trend {
  direction: number;
  /** The topic's share before the pivot, and from then on. */
  early: number;
  late: number;
}

export interface TopicFacts {
  /** The numbers by which the entries name its keywords and its headings. */
  terms: number[];
  headings: number[];
  /** The places of the topics most like it, the nearest first, and their cosines with it. */
  nearest: number[];
  cosines: number[];
  trend?: Trend;
}

export interface Facts {
  summary: Summary;
  /** The first input's name, and the number of inputs. */
  source: string;
  sources: number;
  split: boolean;
  /** The main one first, as ISO 639-1 and ISO 15924 name them. */
  languages: { code: string; script: string }[];
  /** By their bit in an entry's marks. */
  marks: { name: string; documents: number }[];
  /** By their number in an entry; the first is "". */
  reasons: string[];
  topics: TopicFacts[];
  periods: Table;
  /** The years in a period, and the year that best halves the documents. */
  span: number;
  pivot: number;
  tables: Table[];
  search: SearchRules;
  /** The user's weights in this run. */
  weights: { term: string; weight: number }[];
}

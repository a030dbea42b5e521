// The JSON that search_rules.c writes.

export interface SearchRules {
  /** The regular expression that cuts a query into tokens. */
  tokens: string;
  /** Fields' other names, with | between. */
  fields: { usual: string; others: string }[];
  /** What is written in place of letters such as ß and β. */
  letters: Partial<Record<string, string>>;
  /** A stem that fits can take any of the endings. */
  paradigms: { stem: string; endings: string[] }[];
  /** Each is a form and its base. */
  irregular: [string, string][];
  /** They only look like forms of shorter words. */
  own_words: string[];
  /** Those of the records that are searched; "" is for the ones in a topic. */
  reasons: string[];
}

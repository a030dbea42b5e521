// Reads a query, as src/model/search/query.c does. tests/cli/search_queries.py holds both to one table.
import type { SearchRules } from "./rules";
import { normalForm } from "./normalise";
import { patternOf } from "./pattern";

/** A word, phrase or range, and where to look for it. */
export interface Term {
  /** As typed, and the field that this usually stands for; "" for the title and text. */
  field: string;
  usual: string;
  text: string;
  /** A range has none. */
  pattern?: RegExp;
  /** Of a range or a number; else NaN. */
  low: number;
  high: number;
  isNegated: boolean;
  place: number;
}

/** Whether a document matches, given how often it holds each term. */
type Test = (counts: number[]) => boolean;
type Token = Partial<Record<string, string>>;

const [MOST_TERMS, MOST_DEPTH, MOST_STARS, SHOWN_CHARACTERS] = [1000, 50, 2, 20];
const RANGE = /^(?=.*\d)(-?\d+(?:\.\d+)?)?(\.\.|:)?(-?\d+(?:\.\d+)?)?$/;

export const bareName = (name: string) => name.replace(/[ _./-]/g, "").toLowerCase();

export const isInText = ({ usual }: Term) => ["", "title", "text"].includes(usual);

const isProse = (term: Term) => isInText(term) || ["mesh", "keywords"].includes(term.usual);

const both =
  (left: Test, right: Test): Test =>
  (counts) =>
    left(counts) && right(counts);

const either =
  (left: Test, right: Test): Test =>
  (counts) =>
    left(counts) || right(counts);

/** Says whether the term is a range. */
function readNumbers(term: Term) {
  const [, low, dots, high] = RANGE.exec(term.text) ?? [];
  if (dots) [term.low, term.high] = [Number(low ?? -Infinity), Number(high ?? Infinity)];
  else if (!high) term.low = term.high = Number(low);
  return !!dots;
}

function problemWithWords(term: Term, rules: SearchRules) {
  if (/(?<![\p{L}\p{N}\p{M}])\*/u.test(term.text))
    return "a * must follow the start of a word, as in microgli*";
  if (term.text.split("*").length > MOST_STARS + 1)
    return "a word or phrase may have two * at most";
  if (!isProse(term) && term.text.includes(".."))
    return "a range takes numbers, as in year:2015..2020";
  if (isNaN(term.low) && ["year", "topic", "theme", "subtopic"].includes(term.usual))
    return "this field takes a number, or a range such as 2015..2020";
  return normalForm(term.text, rules) ? "" : "there is no letter or digit to look for";
}

function problemWithPlainWord(word: string, rest: string) {
  if (/^-[a-z]/i.test(word)) return "to leave a word out, write NOT before it";
  return /^(or|not)$/i.test(word) && rest.trim()
    ? "write OR and NOT in capitals, or put quotes around a phrase"
    : "";
}

export class Query {
  readonly terms: Term[] = [];
  readonly holds: Test;
  private readonly tokens: RegExp;
  /** The next to be read, and where it starts. */
  private token: Token = {};
  private place = 0;
  private depth = 0;
  private isNegated = false;

  constructor(
    private readonly text: string,
    private readonly rules: SearchRules,
  ) {
    this.tokens = new RegExp(rules.tokens, "uy");
    this.advance();
    this.holds = this.readExpression("");
    if (this.token.close) this.refuse("this bracket was never opened");
  }

  refuse(problem: string, place = this.place): never {
    const shown = [...this.text.slice(place)].slice(0, SHOWN_CHARACTERS).join("");
    const count = [...this.text.slice(0, place)].length + 1;
    const where = shown ? `character ${count} of the search (${shown})` : "the end of the search";
    throw new Error(`At ${where}: ${problem}.`);
  }

  private advance() {
    this.token = this.tokens.exec(this.text)?.groups ?? {};
    this.place = this.tokens.lastIndex - (this.token.token?.length ?? 0);
  }

  private isAtEnd() {
    return !this.token.token || !!this.token.close;
  }

  private isAtPlainWord() {
    return !!this.token.word && !this.token.field && !this.token.tag;
  }

  private fieldOf(outer: string) {
    return bareName(this.token.tag ?? this.token.field ?? outer);
  }

  private compile(term: Term) {
    const { text } = term;
    if (term.usual === "topic" && /^\d+\.\d$/.test(text)) term.usual = "subtopic";
    if (!isProse(term) && readNumbers(term))
      return term.low > term.high ? this.refuse("the range ends before it starts") : undefined;
    const problem =
      (this.isAtPlainWord() &&
        problemWithPlainWord(text, this.text.slice(this.tokens.lastIndex))) ||
      problemWithWords(term, this.rules);
    if (problem) this.refuse(problem);
    const isExact = !this.token.word && !text.includes(" ");
    const endsInInitial = term.usual === "authors" && / \p{L}$/u.test(text);
    return patternOf(endsInInitial ? `${text}*` : text, this.rules, isProse(term) && !isExact);
  }

  private readTerm(outer: string): Test {
    if (this.terms.length === MOST_TERMS)
      this.refuse("a search may have 1,000 words or phrases at most");
    const { isNegated, place } = this;
    const field = this.fieldOf(outer);
    const usual = this.rules.fields.find(({ others }) => others.split("|").includes(field))?.usual;
    const text = this.token.phrase ?? this.token.word ?? "";
    const term: Term = {
      field,
      usual: usual ?? field,
      text,
      low: NaN,
      high: NaN,
      isNegated,
      place,
    };
    term.pattern = this.compile(term);
    const number = this.terms.push(term) - 1;
    this.advance();
    return (counts) => counts[number] > 0;
  }

  private readBrackets(outer: string) {
    const [field, start] = [this.fieldOf(outer), this.place];
    if (++this.depth > MOST_DEPTH) this.refuse("the brackets lie too deep");
    this.advance();
    const test = this.readExpression(field);
    if (!this.token.close) this.refuse("this bracket is never closed", start);
    this.depth--;
    this.advance();
    return test;
  }

  private readOperand(field: string): Test {
    const { token, open, operator, word, phrase } = this.token;
    if (open) return this.readBrackets(field);
    if (operator || this.isAtEnd()) this.refuse("a word is missing");
    if (token === "[" || token === "]")
      this.refuse("square brackets name a field, right after a word, as in tau[ti]");
    if (!word && phrase === undefined) this.refuse("this quotation mark is never closed");
    const isPlain = this.isAtPlainWord();
    let test = this.readTerm(field);
    while (isPlain && this.isAtPlainWord()) test = both(test, this.readTerm(field));
    return test;
  }

  private readSignedOperand(field: string): Test {
    if (this.token.operator !== "NOT") return this.readOperand(field);
    this.advance();
    this.isNegated = !this.isNegated;
    const test = this.readOperand(field);
    this.isNegated = !this.isNegated;
    return (counts) => !test(counts);
  }

  private readExpression(field: string): Test {
    let test = this.readSignedOperand(field);
    while (!this.isAtEnd()) {
      const { operator } = this.token;
      if (operator === "OR" || operator === "AND") this.advance();
      test = (operator === "OR" ? either : both)(test, this.readSignedOperand(field));
    }
    return test;
  }
}

// A query's terms that name a field, as in src/model/search/fields.c.
import type { Entry } from "../model/entries";
import { model } from "../model/model";
import type { DocumentRecord } from "../model/records";
import { normalise } from "./normalise";
import { bareName, Term } from "./query";

const marksOf = (bits: number) =>
  model.facts.marks
    .filter(({ name }, bit) => name && (bits >> bit) & 1)
    .map(({ name }) => name)
    .join("; ");

function givenValue(field: string, { topic, marks, reason, passages }: Entry) {
  const subtopic = passages.find((passage) => passage.topic === topic)?.subtopic;
  if (field === "topic") return String(topic?.topic ?? 0);
  if (field === "theme") return String(topic?.theme.theme ?? 0);
  if (field === "subtopic") return subtopic?.subtopic ?? `${topic?.topic ?? 0}.0`;
  if (field === "mark") return marksOf(marks);
  return field === "reason" ? reason : undefined;
}

function ownValue(field: string, record: DocumentRecord) {
  for (const [name, value] of record.fields) if (bareName(name) === field) return value;
  return field === "id" ? record.id : undefined;
}

export const searchedValue = ({ field, usual }: Term, entry: Entry, record: DocumentRecord) =>
  givenValue(usual, entry) ??
  ownValue(field, record) ??
  ownValue(field.replace(/^input/, ""), record) ??
  ownValue(usual, record);

export function valueMatches({ usual, text, pattern, low, high }: Term, value: string) {
  if (usual === "id" && pattern && !text.includes("*")) return value === text;
  const number = /^-?\d/.test(value) ? parseFloat(value) : NaN;
  if (!pattern || (!isNaN(low) && number === Number(value))) return number >= low && number <= high;
  return value.split(";").some((one) => normalise(one, model.facts.search).search(pattern) >= 0);
}

/** Why no document could ever match the term, or "". */
export function unknownValue(term: Term) {
  const { usual, text, pattern, low, high } = term;
  if (usual === "subtopic" && pattern && !model.subtopic(text)) return "there is no such subtopic";
  if (usual === "theme" && low > model.themes.length) return "there is no such theme";
  if (
    usual === "topic" &&
    low > 0 &&
    !model.topics.some(({ topic }) => topic >= low && topic <= high)
  )
    return "there is no such topic";
  return usual === "mark" && !valueMatches(term, marksOf(-1))
    ? `there is no such mark, only: ${marksOf(-1)}`
    : "";
}

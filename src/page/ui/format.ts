// Numbers and names, in words.
import type { Keyword } from "../model/facts";
import { model, Subtopic, Theme, Topic } from "../model/model";

const grouping = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

export const grouped = (number: number) => grouping.format(number);

export const counted = (number: number, noun: string) =>
  `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

export const percent = (share: number) =>
  share > 0 && share < 0.0005
    ? "<0.1%"
    : `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

export const twoPlaces = (value: number | null) => (value === null ? "–" : value.toFixed(2));

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const fieldName = (field: string) => capitalised(field.replace(/_/g, " "));

export const spelledOut = ({ term, abbreviation }: Keyword) =>
  abbreviation ? `${term} (${abbreviation})` : term;

/** A name such as "a, b and c", and then "a, b" and "a". */
export const shorterNames = (name: string) => [
  name,
  ...Array.from(name.matchAll(/, | and /g), ({ index }) => name.slice(0, index)).reverse(),
];

export const numberedName = (topic: Topic) => `${topic.topic}. ${topic.name}`;

export const firstKeywords = ({ keywords }: { keywords: Keyword[] }) =>
  keywords
    .slice(0, 10)
    .map(({ term }) => term)
    .join(", ");

export const sizeOf = ({ size }: { size: number }) =>
  `${counted(size, model.unit)}, ${percent(size / model.summary.counts.passages)}`;

export const topicTip = (topic: Topic) =>
  `${numberedName(topic)}\n${sizeOf(topic)}\n${firstKeywords(topic)}`;

export const subtopicTip = (subtopic: Subtopic) =>
  `${subtopic.subtopic} ${subtopic.name}\n${sizeOf(subtopic)}\n${firstKeywords(subtopic)}`;

export const themeTip = (theme: Theme) =>
  `${theme.name}\n${counted(theme.topics.length, "topic")}, ${sizeOf(theme)}`;

export function sourceName() {
  const { source, sources } = model.facts;
  return sources > 1 ? counted(sources, "file") : source;
}

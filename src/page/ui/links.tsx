// Themes, topics and documents, as they are named and linked to everywhere.
import type { Entry, Passage } from "../model/entries";
import { Colour, model, Subtopic, Theme, Topic } from "../model/model";
import { DocumentRecord, linksOf } from "../model/records";
import { addressOf } from "../shell/address";
import { h } from "./dom";
import { Own } from "./parts";

export const themeAddress = ({ theme }: Theme) => addressOf(`theme/${theme}`);

export const topicAddress = ({ topic }: Topic) => addressOf(`topic/${topic}`);

export const subtopicAddress = ({ topic, subtopic }: Subtopic) =>
  addressOf(`topic/${topic.topic}`, { subtopic });

/** `q` is a search whose words stay marked. */
export const documentAddress = ({ number, length }: Entry, passage?: Passage, q?: string) =>
  addressOf(`document/${number + 1}`, {
    passage: passage && length > 1 ? String(passage.place + 1) : "",
    mark: q,
  });

/** The path of the list of what topics hold. */
export const unitsPath = () => `${model.unit}s`;

/** A style that gives an element and its content the colours of a topic or a theme. */
export const tint = ({ colour }: { colour: Colour }) =>
  `--topic:${colour.fill};--on-topic:${colour.ink};`;

export const Badge = ({ topic }: { topic: Topic }) => (
  <span class="badge" style={tint(topic)}>
    {topic.topic}
  </span>
);

export const TopicLink = ({ topic }: { topic: Topic }) => (
  <a class="topic-link" href={topicAddress(topic)}>
    <Badge topic={topic} /> <Own text={topic.name} />
  </a>
);

export const ThemeLink = ({ theme }: { theme: Theme }) => (
  <a class="theme-link" href={themeAddress(theme)} style={tint(theme)}>
    <Own text={theme.name} />
  </a>
);

export const outsideLinks = (record: DocumentRecord) =>
  linksOf(record).map(({ label, href }) => (
    <a class="outside" href={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  ));

/** Why it was left out, and its marks. */
export const flags = (reason: string, marks: number) => [
  reason && <span class="flag">left out: {reason}</span>,
  model
    .markNames(marks)
    .map((name) => <span class={name === "retracted" ? "flag alert" : "flag"}>{name}</span>),
];

export function trendMark({ trend }: Topic) {
  return (
    !!trend?.direction && (
      <span class="trend">{trend.direction > 0 ? "↗ rising" : "↘ falling"}</span>
    )
  );
}

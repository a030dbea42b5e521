// The model that the page shows.
import { colourTopics } from "./colours";
import { Entries } from "./entries";
import type { Facts, Keyword, Slice, SummarySubtopic, SummaryTopic, TopicFacts } from "./facts";
import { lazy } from "./helpers";
import type { Source } from "./source";

import { Timeline } from "./timeline";

export interface Colour {
  fill: string;
  /** For text on it. */
  ink: string;
}

export interface Theme {
  theme: number;
  name: string;
  size: number;
  topics: Topic[];
  colour: Colour;
}

export interface Topic extends SummaryTopic, Omit<TopicFacts, "headings"> {
  /** Among the model's topics. Its number, `topic`, may skip after an edit. */
  place: number;
  theme: Theme;
  subtopics: Subtopic[];
  colour: Colour;
}

export interface Subtopic extends SummarySubtopic {
  topic: Topic;
}

export class Model {
  readonly topics: Topic[];
  readonly themes: Theme[];
  /** Every topic's keywords and headings, each once, by the numbers that the entries use. */
  readonly vocabulary: Keyword[] = [];
  readonly headings: string[] = [];
  /** Undefined with fewer than two years. */
  readonly timeline: Timeline | undefined;
  readonly entries = lazy(async () => new Entries(await this.source.entries(), this));

  constructor(
    readonly facts: Facts,
    readonly source: Source,
  ) {
    this.topics = facts.summary.topics.map((topic, place) => this.addTopic(topic, place));
    this.themes = facts.summary.themes.map(
      (theme) => ({ ...theme, topics: theme.topics.map((number) => this.topic(number)) }) as Theme,
    );
    for (const theme of this.themes) for (const topic of theme.topics) topic.theme = theme;
    colourTopics(this.themes);
    this.timeline = facts.topics[0]?.trend && new Timeline(facts.periods, facts.span);
  }

  private addTopic(summary: SummaryTopic, place: number) {
    const { headings, ...more } = this.facts.topics[place];
    const topic = { ...summary, ...more, place } as Topic;
    topic.subtopics = summary.subtopics.map((subtopic) => ({ ...subtopic, topic }));
    summary.keywords.forEach((keyword, i) => (this.vocabulary[more.terms[i]] ??= keyword));
    summary.headings.forEach(({ heading }, i) => (this.headings[headings[i]] = heading));
    return topic;
  }

  get summary() {
    return this.facts.summary;
  }

  /** What a topic holds. */
  get unit() {
    return this.facts.split ? "passage" : "document";
  }

  /** The topics, theme by theme. */
  get relatedTogether() {
    return this.themes.flatMap((theme) => theme.topics);
  }

  /** Whether the themes say more than the topics do. */
  get hasThemes() {
    return this.themes.length > 1 && this.themes.length < this.topics.length;
  }

  topic(number: string | number | undefined) {
    return this.topics.find(({ topic }) => topic === Number(number));
  }

  theme(number: string | undefined) {
    return this.themes.find(({ theme }) => theme === Number(number));
  }

  subtopic(id: string | undefined) {
    return this.topics.flatMap((topic) => topic.subtopics).find(({ subtopic }) => subtopic === id);
  }

  markNames(marks: number) {
    return this.facts.marks.filter((_, bit) => (marks >> bit) & 1).map((mark) => mark.name);
  }

  /** Who says a passage of a dialogue; undefined in other documents. */
  speakerOf({ voice }: { voice: number }) {
    const speakers = this.facts.tables.find((table) => table.voiced);
    return voice ? (speakers?.slices[voice - 1]?.label ?? "") : undefined;
  }
}

export const shareIn = (slice: Slice, topic: Topic) => slice.amounts[topic.place] / slice.documents;

/** The one that is shown. Keep no copy across views: an edit replaces it. */
export let model: Model;

export async function openModel(source: Source) {
  model = new Model(await source.facts(), source);
}

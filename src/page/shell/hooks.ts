// Where an entry point adds views and controls of its own. Each hook is asked whenever its place
// is drawn.
import type { Entry } from "../model/entries";
import type { Keyword } from "../model/facts";
import type { Subtopic, Theme, Topic } from "../model/model";
import type { DocumentRecord } from "../model/records";
import type { Item, Query } from "../model/select";
import type { Child } from "../ui/dom";

export interface View {
  title: string;
  content: Child;
}

export interface Route {
  /** The first part of its address. `show` gets the second, as "3" in "topic/3". */
  path: string;
  /** Undefined sends the reader to the overview. */
  show(query: Query, id: string): View | undefined | Promise<View | undefined>;
  /** Its tab's label, if it has one for this model. */
  tab?(): Child;
}

export interface Hooks {
  /** These come before the page's own routes, and their tabs after. */
  routes: Route[];
  /** Beside the search box. */
  header?(): Child;
  /** Beside a view's heading. A topic's `name` is the element that holds it, in the heading. */
  overview?(): Child;
  theme?(theme: Theme): Child;
  topic?(topic: Topic, name: HTMLElement, subtopic: Subtopic | undefined): Child;
  document?(entry: Entry, record: DocumentRecord): Child;
  /** At the end of a topic's row in the table of topics. */
  topicRow?(topic: Topic): Child;
  /** A last column of a topic's keywords. `row` is the table's row. */
  keyword?: {
    head: string;
    hint(): Child;
    controls(keyword: Keyword, row: HTMLElement): Child;
  };
  /** Above a list, and at the start of each of its rows. */
  list?(items: Item[], query: Query): Child;
  listRow?(item: Item, record: DocumentRecord): Child;
}

export const hooks: Hooks = { routes: [] };

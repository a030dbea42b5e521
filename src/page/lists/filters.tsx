// The filters in an address, in words.
import { model } from "../model/model";
import type { Query } from "../model/select";
import { amended } from "../shell/address";
import { h } from "../ui/dom";
import { capitalised, counted, fieldName, numberedName } from "../ui/format";
import { Own } from "../ui/parts";

interface Filter {
  words: string;
  /** Its parts of the query. */
  keys: string[];
}

export function filtersOf(query: Query): Filter[] {
  const { q, like, keyword, heading, field, value, from, to, mark, reason } = query;
  const [theme, subtopic] = [model.theme(query.theme), model.subtopic(query.subtopic)];
  const [topic, main] = [model.topic(query.topic), model.topic(query.main)];
  const filters: [string | undefined, ...string[]][] = [
    [q && `Search: ${q}`, "q"],
    [like && `Like ${counted(like.split(",").length, "document")}`, "like"],
    [theme && `Theme: ${theme.name}`, "theme"],
    [topic && `Topic ${numberedName(topic)}`, "topic"],
    [main && `Mostly topic ${numberedName(main)}`, "main"],
    [subtopic && `Subtopic ${subtopic.subtopic}: ${subtopic.name}`, "subtopic"],
    [keyword && `Keyword: ${keyword}`, "keyword"],
    [heading && `Heading: ${heading}`, "heading"],
    [field && `${fieldName(field)}: ${value}`, "field", "value"],
    [from && (to && to !== from ? `${from}–${to}` : from), "from", "to"],
    [query.read && "Records read", "read"],
    [mark && capitalised(mark), "mark"],
    [reason && (reason === "any" ? "Left out" : `Left out: ${reason}`), "reason"],
  ];
  return filters.flatMap(([words, ...keys]) => (words ? [{ words, keys }] : []));
}

/** A link for each filter in force, which takes it off. */
export function filterChips(query: Query) {
  const chips = filtersOf(query).map(({ words, keys }) => (
    <a
      class="chip filter"
      href={amended(Object.fromEntries(keys.map((key) => [key, ""])))}
      aria-label={`Remove the filter ${words}`}
    >
      <Own text={words} />
    </a>
  ));
  return (
    chips.length > 0 && (
      <div class="chips" data-roving>
        {chips}
      </div>
    )
  );
}

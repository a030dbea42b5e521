// Says what a report had no room for, where the reader meets the gap.
import type { Entries } from "../model/entries";
import { model } from "../model/model";
import { h } from "../ui/dom";
import { counted, grouped } from "../ui/format";
import { Notice } from "../ui/parts";

const inTheApp = (what: string) => [
  ` To ${what}, run `,
  <code>topicle app</code>,
  " on the folder of results.",
];

export const isTextless = () => !!model.summary.settings["no-text"];

export const missingText = () => (
  <Notice>
    {isTextless()
      ? "The text was not kept, since the run had --no-text."
      : ["To stay small enough to send, this report lacks this text.", inTheApp("read it")]}
  </Notice>
);

/** For a list, which is short if documents are missing, or if a search could not read them all. */
export function listGap({ documents }: Entries, isSearch: boolean) {
  const { records, documents: placed } = model.summary.counts;
  const readable = documents.filter((own) => own.hasText && !own.reason).length;
  const gaps = [
    documents.length < records &&
      `holds only ${grouped(documents.length)} of the ${counted(records, "record")}: each ` +
        "topic's most typical, and an even sample of the rest. Sizes and trends count them all",
    isSearch &&
      readable < placed &&
      `holds the text of only ${counted(readable, "document")}, so the search may miss some`,
  ].filter(Boolean);
  if (isSearch && isTextless())
    return <Notice>The run had --no-text, so the search could not read the text.</Notice>;
  return (
    gaps.length > 0 && (
      <Notice>
        To stay small enough to send, this report {gaps.join(". It ")}.
        {inTheApp(isSearch ? "search everything" : "see them all")}
      </Notice>
    )
  );
}

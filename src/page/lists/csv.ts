// A list as a table for a spreadsheet.
import type { Entries } from "../model/entries";
import { model } from "../model/model";
import { fieldOf } from "../model/records";
import type { Item } from "../model/select";
import { downloadCsv } from "../ui/download";

const FIELDS = ["year", "authors", "journal", "pmid", "doi"];

export async function downloadList(items: Item[], entries: Entries, isWhole: boolean) {
  const records = await model.source.records(items.map(({ document }) => document.number));
  const head = [
    "id",
    "passage",
    "topic",
    "share",
    "fit",
    "marks",
    "reason",
    "topic_name",
    "theme",
    "subtopic",
    "title",
  ];
  const rows = items.map(({ document, passage: best }, i) => {
    const passage = isWhole ? undefined : best;
    const [own, record] = [passage ?? document, records[i]];
    return [
      record.id,
      passage ? passage.place + 1 : "",
      own.topic?.topic ?? 0,
      entries.sharesOf(own)[0]?.share ?? "",
      passage?.fit ?? "",
      model.markNames(own.marks).join("; "),
      document.reason,
      own.topic?.name ?? "",
      own.topic?.theme.theme ?? "",
      passage?.subtopic?.subtopic ?? "",
      record.title,
      (passage && model.speakerOf(passage)) ?? fieldOf(record, "speaker"),
      ...FIELDS.map((name) => fieldOf(record, name)),
      passage ? (record.texts[passage.place] ?? "") : record.texts.join(""),
    ];
  });
  const name = `selected-${isWhole ? "document" : model.unit}s.csv`;
  downloadCsv(name, [[...head, "speaker", ...FIELDS, "text"], ...rows]);
}

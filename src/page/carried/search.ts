// Finds the passages that hold every word of a query.
import type { DocumentRecord } from "../model/records";
import type { Hits } from "../model/source";
import { markerOf, patternOf } from "../ui/highlight";

const withoutAccents = (text: string) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");

export function searchRecords(query: string, records: DocumentRecord[]): Hits {
  const words = (query.match(/"[^"]+"|[^\s"]+/g) ?? []).map((word) => word.replace(/"/g, ""));
  const patterns = words.map((word) => new RegExp(patternOf([withoutAccents(word)]), "iu"));
  const matches = (text: string) => patterns.every((pattern) => pattern.test(text));
  const hits = records.flatMap(({ number, title, texts }) =>
    (texts.length ? texts : [""]).flatMap((text, place) =>
      matches(withoutAccents(place ? text : `${title}\n${text}`))
        ? [{ document: number, place }]
        : [],
    ),
  );
  return { hits, marker: markerOf(words) };
}

// The source of a report: the data in its own file.
import type { Source } from "../model/source";
import { carriedEntries, carriedRecord } from "./blocks";
import { searchRecords } from "./search";

export const carriedSource = (): Source => ({
  facts: async () => JSON.parse(document.getElementById("facts")?.textContent ?? ""),
  entries: carriedEntries,
  records: (documents) => Promise.all(documents.map(carriedRecord)),
  search: ({ q }) => searchRecords(q),
});

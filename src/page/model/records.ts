// A document's own words: its id, title, fields and text.

export interface DocumentRecord {
  number: number;
  id: string;
  title: string;
  /** Its passages; one if it is not split, and none if the source does not hold its text. */
  texts: string[];
  fields: Map<string, string>;
}

/** Reads what records.c writes. */
export function unpackRecords(packed: string): DocumentRecord[] {
  const strings = packed.split("\0");
  const records = [];
  for (let at = 0; at + 1 < strings.length; at++) {
    const [number, id, title, count] = strings.slice(at, (at += 4));
    const texts = strings.slice(at, (at += Number(count)));
    const fields = new Map<string, string>();
    for (; strings[at]; at += 2) fields.set(strings[at], strings[at + 1]);
    records.push({ number: Number(number), id, title, texts, fields });
  }
  return records;
}

export const fieldOf = (record: DocumentRecord, name: string) => record.fields.get(name) ?? "";

/** A speech without a title goes by its speaker and year. */
function speechName(record: DocumentRecord) {
  const [speaker, year] = [fieldOf(record, "speaker"), fieldOf(record, "year")];
  return !record.title && speaker && year && !speaker.includes(";") ? `${speaker}, ${year}` : "";
}

export const titleOf = (record: DocumentRecord) => record.title || speechName(record) || record.id;

/** Its first author or its speaker, its journal and its year, but for what the title says. */
export function bylineOf(record: DocumentRecord, speaker = fieldOf(record, "speaker")) {
  const author = fieldOf(record, "authors").replace(/(,[^;]*)?;[^]*/, " et al.");
  const [journal, year] = [fieldOf(record, "journal"), fieldOf(record, "year")];
  const parts = speechName(record) ? [author, journal] : [author, speaker, journal, year];
  return parts.filter(Boolean).join(" · ");
}

/** Where it is published. Nothing but a web address becomes a link. */
export function linksOf(record: DocumentRecord) {
  const [pmid, doi, url] = ["pmid", "doi", "url"].map((name) => fieldOf(record, name));
  const doiPath = doi.split("/").map(encodeURIComponent).join("/");
  return [
    { label: "PubMed", href: /^\d+$/.test(pmid) ? `https://pubmed.ncbi.nlm.nih.gov/${pmid}/` : "" },
    { label: "DOI", href: doi.startsWith("10.") ? `https://doi.org/${doiPath}` : "" },
    { label: "Source", href: /^https?:\/\/\S+$/i.test(url) ? url : "" },
  ].filter((link) => link.href);
}

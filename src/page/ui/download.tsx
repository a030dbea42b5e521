// Saves files that the page makes.
import { h } from "./dom";

export function download(name: string, content: Blob) {
  const href = URL.createObjectURL(content);
  (<a href={href} download={name} />).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvCell(value: string | number) {
  const text = typeof value === "string" && /^\s*[=+\-@]/.test(value) ? `'${value}` : String(value);
  return /[,;\t"\r\n]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
}

export function downloadCsv(name: string, rows: (string | number)[][]) {
  const text = rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
  download(name, new Blob(["\uFEFF", text], { type: "text/csv" }));
}

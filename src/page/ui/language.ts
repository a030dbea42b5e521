// The language of the documents' own words, for screen readers, fonts and line breaks.
import { model } from "../model/model";

const patterns = new Map<string, RegExp>();

function isWrittenIn(script: string, text: string) {
  const pattern = patterns.get(script) ?? new RegExp(`\\p{Script=${script}}{2}`, "u");
  patterns.set(script, pattern);
  return pattern.test(text);
}

/** The first of the corpus's languages in whose script the text is, trying the Latin one last. */
export function languageOf(text: string) {
  const { languages } = model.facts;
  if (isWrittenIn("Hang", text)) return "ko";
  if (isWrittenIn("Hira", text) || isWrittenIn("Kana", text)) return "ja";
  const own = languages.find(({ script }) => script !== "Latn" && isWrittenIn(script, text));
  const latin = languages.find(({ script }) => script === "Latn");
  return (own ?? (isWrittenIn("Latn", text) ? latin : languages[0]))?.code;
}

/** The attributes of an element that holds that text. */
export const inOwnWords = (text: string) => ({ lang: languageOf(text), dir: "auto" });

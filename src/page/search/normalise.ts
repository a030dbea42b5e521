// The form in which a search compares text, as src/model/search/normalise.c gives it.
import type { SearchRules } from "./rules";

const UNSPACED = "\\u0e00-\\u0e7f\\u2e80-\\ud7ff";
const IGNORED = /[\p{Cf}\u0640]|[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u0655]/gu;
const APOSTROPHE = /['’´ʼ]([sS](?![\p{L}\p{N}]))?/gu;
const CHANGE_OF_SCRIPT = new RegExp(
  `[${UNSPACED}](?=[^ ${UNSPACED}-])|[^ ${UNSPACED}-](?=[${UNSPACED}])`,
  "gu",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);

export const isUnspaced = (word: string) => STARTS_UNSPACED.test(word);

function normaliseUnicode(text: string, { letters }: SearchRules) {
  return text
    .replace(/\p{So}/gu, " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "")
    .normalize("NFC")
    .replace(/[ß-ω]/g, (letter) => letters[letter] ?? letter)
    .replace(/[‐-–−]/g, "-")
    .replace(/[^\p{L}\p{N}\p{M}-]/gu, " ")
    .replace(CHANGE_OF_SCRIPT, "$&-");
}

export function normalise(text: string, rules: SearchRules) {
  const bare = text.replace(APOSTROPHE, (_, possessive) => (possessive ? "" : "-"));
  const spaced = /^[ -~\s]*$/.test(bare)
    ? bare.toLowerCase().replace(/[^a-z0-9 -]/g, " ")
    : normaliseUnicode(bare, rules);
  return spaced.replace(/^[ -]+|([ -])[ -]+/g, "$1");
}

export const normalForm = (text: string, rules: SearchRules) =>
  normalise(text, rules).replace(/[ -]$/, "");

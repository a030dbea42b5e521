// The regular expression for a word or phrase, as forms.c and pattern.c in src/model/search make it.
import type { SearchRules } from "./rules";
import { isUnspaced, normalForm } from "./normalise";

const LETTER = "[^ \\n-]";
const WILD = "ǂ";

function regularForms(word: string, { paradigms, own_words: ownWords }: SearchRules) {
  const ownWord = (form: string) =>
    [form, form.replace(/s$/, "")].find((own) => ownWords.includes(own));
  const forms = paradigms.flatMap(({ stem: pattern, endings }) =>
    endings
      .filter((ending) => word.endsWith(ending))
      .map((ending) => word.slice(0, word.length - ending.length))
      .filter((stem) => new RegExp(pattern, "u").test(stem))
      .flatMap((stem) => endings.map((ending) => stem + ending)),
  );
  return [word, ...forms.filter((form) => ownWord(form) === ownWord(word))];
}

function inflect(word: string, rules: SearchRules) {
  const bases = rules.irregular.filter(([form]) => form === word).map(([, base]) => base);
  const forms = new Set([word, ...bases].flatMap((base) => regularForms(base, rules)));
  for (const [form, base] of rules.irregular) if (forms.has(base)) forms.add(form);
  return [...forms];
}

/** A hyphen may part any two letters, but 1-2 is not 12. */
function lettersOf(word: string) {
  const parts = [...word].map((letter, i, all) => {
    if (letter === WILD) return `${LETTER}{0,40}`;
    return i && letter < "\u0800" && !/\d\d/.test(all[i - 1] + letter) ? `-?${letter}` : letter;
  });
  return parts.join("");
}

/** "p-tau" finds "ptau", but "a typical" is not "atypical". */
const mayCloseUp = (word: string, gap: string, next: string) =>
  isUnspaced(next) || (gap === "-" && !/\d\d/.test(word.slice(-1) + next[0]));

export function patternOf(phrase: string, rules: SearchRules, inflects: boolean) {
  const parts = normalForm(phrase.replace(/\*/g, WILD), rules)
    .replaceAll(`-${WILD}`, "")
    .split(/([ -])/);
  let source = isUnspaced(parts[0]) ? "" : `(?<!${LETTER})`;
  for (let i = 0; i < parts.length; i += 2) {
    const [word, gap, next] = parts.slice(i, i + 3);
    const forms = inflects && gap !== "-" && !word.includes(WILD) ? inflect(word, rules) : [word];
    source += `(?:${forms.map(lettersOf).join("|")})`;
    if (gap) source += mayCloseUp(word, gap, next) ? "[ -]?" : "[ -]";
    else if (!isUnspaced(word)) source += `(?!${LETTER})`;
  }
  return new RegExp(source, "gu");
}

// What a word is, and its form. These follow text/words.py and search/spellings.py.

import { data } from "./data.js";

const rules = data.lookup;
const APOSTROPHES = "'’‘ʼ`´′＇";
const EDGES = String.raw`\s"'.,;:!?()\[\]“”‘’«»`;
const MORE_EDGES = "。，、；：！？（）「」『』《》„،؛؟।";
const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{N}\p{M}]*`;
const START = String.raw`(?<![\p{L}\p{N}_])`;
const END = String.raw`(?![\p{L}\p{N}_])`;
const JOINTS = [
  String.raw`[\-‐‑－${APOSTROPHES}·׳״]|__?|[\u00ad\u200e\u200f\u2060\ufeff]+|\u200c|\u200d`,
  String.raw`(?<=\d)[.:/–‒⁄٫٬](?=\d)|(?<=\d),(?=\d{1,3}(?!\d))|%?[\-–]?\p{Sc}(?=\d)`,
  String.raw`(?<=${START}\w{1,3})&(?=\w{1,2}${END})`,
  String.raw`(?<=${START}(?:\p{L}|Ph))\.(?=\p{L}${END})|(?<=\.\p{L})\.[\-${APOSTROPHES}]`,
  String.raw`\.(?=(?:[\w\-]{1,63}\.){0,3}(?:${rules.domains})${END})`,
];
const WORD = [
  String.raw`(?:(?<![^\s(\[])[\-−](?=\p{Sc}?\.?\d))?(?:\p{Sc}(?=\.?\d))?(?:(?<![^\s(\[\p{Sc}−\-])\.(?=\d))?`,
  `${LETTERS}(?:(?=\\S)(?:${JOINTS.join("|")})${LETTERS})*`,
  String.raw`(?:(?<=\.\p{L})\.(?!\.)|(?<=\d)[%‰\p{Sc}]|(?<=${START}[A-Za-z])(?:\+\+|#)(?!\w))?`,
].join("");
const ANY_WORD = new RegExp(rules.splitsPunctuation ? WORD : String.raw`\S+`, "gu");
const AT_EDGES = new RegExp(`^[${EDGES}]+|[${EDGES}]+$`, "g");
const AT_ANY_EDGES = new RegExp(`^[${EDGES}${MORE_EDGES}]+|[${EDGES}${MORE_EDGES}]+$`, "g");
const ANY_APOSTROPHE = new RegExp(`[${APOSTROPHES}]`, "g");
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const WILDCARD = /[\p{L}\p{N}_][-'’]?\*|\*-?[\p{L}\p{N}_]/u;
const ATTACHED = attachedPattern();

export const isWild = (word) => WILDCARD.test(word);
export const isUnspaced = (text) => UNSPACED.test(text);

/** Parts a word from what is written onto it, as in "l'eau". */
function attachedPattern() {
  const { elision, ending, splitsPunctuation } = rules;
  if (!splitsPunctuation || !(elision || ending)) return null;
  const pattern = String.raw`^((?:(?:${elision || "(?!)"})(?=\w)){0,2})(.+?)(?:${ending || "(?!)"})?$`;
  const adapted = pattern.replaceAll("'", `[${APOSTROPHES}]`).replaceAll("\\w", String.raw`[\p{L}\p{N}]`);
  try {
    return new RegExp(adapted, "iu");
  } catch {
    // An older browser cannot heed case in one part of a pattern alone.
    return new RegExp(adapted.replaceAll("(?-i:", "(?:(?!)"), "iu");
  }
}

/** In lower case, with plain apostrophes and hyphens and no "'s". */
export function formOf(word) {
  let form = rules.splitsPunctuation ? word : word.replace(AT_EDGES, "");
  if (/^[A-Za-z0-9]*$/.test(form) && !rules.letters.length) return form.toLowerCase();
  if (rules.isTidy) {
    form = form.replace(/[\u00ad\u200e\u200f\u2060\ufeff]/g, "").normalize("NFC");
    for (const [letter, other] of rules.letters) form = form.replaceAll(letter, other);
    form = form.replace(/[\p{L}\p{M}\p{Nd}％]+/gu, (run) => run.normalize("NFKC")).toLowerCase();
    form = form.replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("i\u0307", "i");
  }
  return form
    .toLowerCase()
    .replace(ANY_APOSTROPHE, "'")
    .replace(/[‐‑‒–−]/g, "-")
    .replace(/'s$/, "");
}

/** The words inside a compound, or none. */
export function partsOf(word) {
  const pieces = word.split(/__?|[-‐‑‒–−]/);
  return pieces.length > 1 && pieces.every(Boolean) ? pieces : [];
}

function wordsIn(text) {
  return (text.match(ANY_WORD) ?? []).flatMap((found) => {
    if (!(rules.splitsPunctuation && rules.isTidy && UNSPACED.test(found)))
      return ATTACHED?.exec(found)?.[2] ?? found;
    const pieces = [...new Intl.Segmenter("en", { granularity: "word" }).segment(found)];
    return pieces.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
  });
}

/** The words of a query. Punctuation that stands alone is "", and a wildcard keeps its star. */
export function typedWords(text) {
  return (text.match(/\S+/g) ?? []).flatMap((chunk) => {
    if (isWild(chunk)) return chunk.replace(AT_ANY_EDGES, "");
    const words = wordsIn(chunk);
    return words.length ? words : "";
  });
}

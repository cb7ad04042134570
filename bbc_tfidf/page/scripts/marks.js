// Where words and phrases stand in a text.

import { formOf, partsOf, wordsIn } from "./words.js";

const SENTENCE_BREAK = /[.!?…。！？．؟।]|\n\s*\n/;
const AFTER_TITLE = /^(?:Dr|Gen|Gov|Mr|Mrs|Ms|Prof|Rep|Rev|Sen|St|v|vs)\. $/;

/** What to look for, from a phrase's keys: the forms that each of its words may have. */
export function patternOf(keys, typed = "") {
  const forms = keys
    .filter(({ form }) => form)
    .map((key) => new Set([key.form, ...key.spellings.map(({ form }) => form)]));
  return { forms, mayBreak: SENTENCE_BREAK.test(typed) };
}

/** A text's words, ready for `placesOf`. A compound also has its parts, which follow it. */
export function readText(text) {
  const startingAt = [];
  for (const { word, start, end } of wordsIn(text)) {
    const pieces = partsOf(word);
    const whole = { form: formOf(word), start, end, next: startingAt.length + (pieces.length || 1) };
    if (!pieces.length) startingAt.push([whole]);
    let at = 0;
    for (const [i, piece] of pieces.entries()) {
      at = word.indexOf(piece, at) + piece.length;
      const own = {
        form: formOf(piece),
        start: start + at - piece.length,
        end: start + at,
        next: startingAt.length + 1,
      };
      startingAt.push(i ? [own] : [own, whole]);
    }
  }
  return { text, startingAt };
}

/** The start and end of each occurrence of a pattern. */
export function placesOf({ text, startingAt }, { forms, mayBreak }) {
  const isBreak = (last, word) =>
    !mayBreak &&
    SENTENCE_BREAK.test(text.slice(last.end, word.start)) &&
    !AFTER_TITLE.test(text.slice(last.start, word.start));
  const endFrom = (at, depth, last) => {
    if (depth === forms.length) return last?.end;
    for (const word of startingAt[at] ?? []) {
      const end =
        forms[depth].has(word.form) && !(last && isBreak(last, word)) && endFrom(word.next, depth + 1, word);
      if (end) return end;
    }
    return 0;
  };
  const places = [];
  for (let at = 0; at < startingAt.length; at++) {
    const end = endFrom(at, 0);
    if (end) places.push({ start: startingAt[at][0].start, end });
  }
  return places;
}

/** In order, and without those that overlap an earlier or a longer one. */
export function apart(places) {
  const kept = [];
  for (const place of places.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (place.start >= (kept.at(-1)?.end ?? 0)) kept.push(place);
  }
  return kept;
}

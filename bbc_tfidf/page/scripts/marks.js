// Where typed words and phrases stand among a text's tokens, as in search/phrase_tree.py.

import { countWhile, data } from "./data.js";
import { largest } from "./dom.js";
import { goesByForm } from "./lookup.js";
import { formOf } from "./words.js";

const written = ({ text, edges }, at) => text.slice(edges[2 * at], edges[2 * at + 1]);

/** A function that gives the form by which a key finds a token: the whole word's, or that of a part. */
function finderOf(key, isInPhrase) {
  const forms = new Map(key.spellings.map(({ word, form }) => [word + 1, form]));
  const byForm = isInPhrase && goesByForm(key);
  const isWritten = (tokens, at) =>
    (byForm || (key.term === null && !tokens.word[at])) && formOf(written(tokens, at)) === key.form;
  return (tokens, at) => forms.get(tokens.word[at]) ?? (isWritten(tokens, at) ? key.form : undefined);
}

/** A function that gives the start and end of each occurrence of some keys in a text. */
export function matcherOf({ keys, text = "", near }) {
  if (near)
    return nearMatcherOf(
      keys.filter(({ form }) => form),
      Number(near),
    );
  const last = keys.length - 1;
  const finders = keys.map((key) => finderOf(key, last > 0));
  const forms = keys.map((key) => new Set([key.form, ...key.spellings.map(({ form }) => form)]));
  const mayBreak = [...text.trim().slice(0, -1)].some((mark) => data.lookup.stops.includes(mark));

  const fits = (tokens, at, i) => {
    const form = at < tokens.word.length ? finders[i](tokens, at) : undefined;
    if (form === undefined || (i < last && tokens.closes[at] && !mayBreak)) return false;
    // A part of a compound must touch the phrase's other words.
    const whole = formOf(written(tokens, at));
    return !whole.includes(form) || ((!i || whole.startsWith(form)) && (i === last || whole.endsWith(form)));
  };
  const isCompound = (word) => {
    const parts = word.includes("-") ? formOf(word).split("-") : [];
    const spells = (_, first) => forms.every((own, i) => own.has(parts[first + i]));
    return (last === 1 || parts.length === keys.length) && parts.some(spells);
  };
  return (tokens) => {
    const places = [];
    const within = (at, i) => written(tokens, at).toLowerCase().indexOf(finders[i](tokens, at));
    for (let at = 0; at < tokens.word.length; at++) {
      if (finders.every((_, i) => fits(tokens, at + i, i))) {
        // Of a compound, only the part that was found.
        const [start, end] = [tokens.edges[2 * at], tokens.edges[2 * (at + last) + 1]];
        const [lead, tail] = [within(at, 0), within(at + last, last)];
        const partEnd = tokens.edges[2 * (at + last)] + tail + finders[last](tokens, at + last).length;
        places.push({ at, start: start + Math.max(lead, 0), end: tail < 0 ? end : Math.min(partEnd, end) });
      } else if (last && isCompound(written(tokens, at))) {
        places.push({ at, start: tokens.edges[2 * at], end: tokens.edges[2 * at + 1] });
      }
    }
    return places;
  };
}

/** An occurrence has all the words in any order, with at most so many others among them. */
function nearMatcherOf(keys, nBetween) {
  const matchers = keys.map((key) => matcherOf({ keys: [key] }));
  const names = keys.map(({ term, form }) => term ?? form);
  const nTyped = names.map((name) => names.filter((other) => other === name).length);
  return (tokens) => {
    const each = matchers.map((placesIn) => placesIn(tokens));
    return apart(each.flat()).flatMap((first) => {
      const from = each.map((places) => countWhile(places, ({ at }) => at < first.at));
      const lasts = each.map((places, i) => places[from[i] + nTyped[i] - 1]);
      if (!lasts.every((last) => last?.at < first.at + keys.length + nBetween)) return [];
      return { ...first, end: largest(lasts.map(({ end }) => end)) };
    });
  };
}

/** The start and end of each of a text's key phrases or names. */
export function spansOf(tokens, kind) {
  const place = (size, at) => ({ kind, start: tokens.edges[2 * at], end: tokens.edges[2 * (at + size) - 1] });
  return Array.from(tokens[kind]).flatMap((size, at) => (size ? place(size, at) : []));
}

/** In order, and without those that overlap an earlier or a longer one. */
export function apart(places) {
  const kept = [];
  for (const place of places.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (place.start >= (kept.at(-1)?.end ?? 0)) kept.push(place);
  }
  return kept;
}

// Texts with their words marked: whole, or as lines around each occurrence.

import { linkTo, queryFor } from "./address.js";
import { counted, make } from "./dom.js";
import { apart, patternOf, placesOf, readText } from "./marks.js";
import { readWords } from "./request.js";

const LINES_SHOWN = 3;
const MOST_LINES = 200;
const CONTEXT = 70;
const MOST_MARKED = 300_000;

/** Web pages leave entities such as "&#233;" in texts, and the words were counted with those read. */
function readable(text) {
  const read = (entity) =>
    new DOMParser().parseFromString(entity, "text/html").documentElement.textContent || " ";
  return text.replace(/&(?:amp;)?(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi, (_, name) =>
    read(`&${name};`),
  );
}

function bodyOf(text, title) {
  const whole = text.trimStart();
  const [line] = whole.match(/^.*/);
  return readable(line.trim() === title ? whole.slice(line.length).trim() : whole.trimEnd());
}

function patternsOf(request) {
  if (!request) return [];
  const { loose, quoted, required } = request;
  const exact = required.filter(({ isRough }) => !isRough);
  const keys = [loose, ...quoted.filter((run) => !exact.includes(run))].flatMap(({ scoring }) => scoring);
  return [...exact.map((run) => patternOf(run.keys, run.text)), ...keys.map((key) => patternOf([key]))];
}

function withMarks(text, places, mark, from = 0, to = text.length) {
  const pieces = [];
  let at = from;
  for (const place of places) {
    pieces.push(text.slice(at, place.start), mark(text.slice(place.start, place.end), place));
    at = place.end;
  }
  return [...pieces, text.slice(at, to)];
}

const hitMark = (words) => make("mark", {}, words);

/** A line of whole words around some places that lie close together. */
function lineAround(text, places) {
  const [start, end] = places.length ? [places[0].start, places.at(-1).end] : [0, CONTEXT];
  const before = text.slice(Math.max(start - CONTEXT, 0), start);
  const after = text.slice(end, end + CONTEXT);
  const from = start - (start > CONTEXT ? before.replace(/^\S{0,20}\s/, "") : before).length;
  const to = end + (end + CONTEXT < text.length ? after.replace(/\s\S{0,20}$/, "") : after).length;
  return make(
    "li",
    { dir: "auto" },
    from > 0 && "…",
    withMarks(text, places, hitMark, from, to),
    to < text.length && "…",
  );
}

/** The lines with what was searched for. With none, the text's opening. */
export function linesOf(whole, title, request) {
  const text = bodyOf(whole, title);
  const patterns = patternsOf(request);
  const read = patterns.length > 0 && readText(text);
  const groups = [];
  for (const place of apart(patterns.flatMap((pattern) => placesOf(read, pattern)))) {
    if (place.start - groups.at(-1)?.[0].end < CONTEXT) groups.at(-1).push(place);
    else groups.push([place]);
  }
  const lines = (groups.length ? groups : [[]])
    .slice(0, LINES_SHOWN)
    .map((places) => lineAround(text, places));
  const list = make("ul.lines", {}, lines);
  const rest = groups.slice(LINES_SHOWN);
  const more = rest.length > 0 && make("button.more", {}, "");
  const offer = () =>
    rest.length
      ? more.replaceChildren(`Show ${counted(Math.min(rest.length, MOST_LINES), "more line")}`)
      : more.remove();
  if (more) {
    offer();
    more.onclick = () => {
      list.append(...rest.splice(0, MOST_LINES).map((places) => lineAround(text, places)));
      offer();
    };
  }
  return [list, more];
}

/** The whole text, in which key phrases are links and what was searched for is highlighted. */
export async function markedText(whole, title, phrases, request) {
  const text = bodyOf(whole, title);
  const read = readText(text.slice(0, MOST_MARKED));
  const runs = await Promise.all(phrases.map((phrase) => readWords(phrase.replaceAll("*", " "))));
  const hits = apart(patternsOf(request).flatMap((pattern) => placesOf(read, pattern)));
  const keyed = runs.flatMap((run) =>
    placesOf(read, patternOf(run.keys, run.text)).map((place) => ({ ...place, phrase: run.text })),
  );
  const mark = (words, { phrase, start, end }) => {
    if (!phrase) return hitMark(words);
    const inner = hits.filter((hit) => hit.start >= start && hit.end <= end);
    // The list above the text has the same links, for the keyboard.
    return Object.assign(
      linkTo({ q: queryFor(phrase) }, ".key", withMarks(text, inner, hitMark, start, end)),
      { tabIndex: -1 },
    );
  };
  return [
    text.length > MOST_MARKED &&
      make("p.soft", {}, `Only the first ${counted(MOST_MARKED, "character")} are marked.`),
    make("div.text", { dir: "auto" }, withMarks(text, apart([...keyed, ...hits]), mark)),
  ];
}

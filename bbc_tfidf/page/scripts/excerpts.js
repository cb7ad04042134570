// Texts with their words marked: whole, or as lines around each occurrence.

import { linkTo, queryFor } from "./address.js";
import { countWhile } from "./data.js";
import { counted, make } from "./dom.js";
import { apart, matcherOf, spansOf } from "./marks.js";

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

/** Where the text starts, after its title if it opens with that. */
function bodyStart(text, title) {
  const [opening, line] = text.match(/^\s*(.*)\s*/);
  return line.trim() === title ? opening.length : text.length - text.trimStart().length;
}

function hitsIn(tokens, request, from) {
  if (!request) return [];
  const { loose, quoted, required } = request;
  const exact = required.filter(({ isRough }) => !isRough);
  const keys = [...loose, ...quoted.filter((run) => !exact.includes(run))].flatMap(({ scoring }) => scoring);
  const places = [...exact, ...keys.map((key) => ({ keys: [key] }))].flatMap((run) => matcherOf(run)(tokens));
  return apart(places.filter(({ start }) => start >= from));
}

function withMarks(text, places, mark, from, to) {
  const pieces = [];
  let at = from;
  for (const place of places) {
    pieces.push(
      readable(text.slice(at, place.start)),
      mark(readable(text.slice(place.start, place.end)), place),
    );
    at = place.end;
  }
  return [...pieces, readable(text.slice(at, to))];
}

const hitMark = (words) => make("mark", {}, words);

/** A line of whole words around some places that lie close together. */
function lineAround(text, body, places) {
  const [start, end] = places.length ? [places[0].start, places.at(-1).end] : [body, body + CONTEXT];
  const before = text.slice(Math.max(start - CONTEXT, body), start);
  const after = text.slice(end, end + CONTEXT);
  const from = start - (start > body + CONTEXT ? before.replace(/^\S{0,20}\s/, "") : before).length;
  const to = end + (end + CONTEXT < text.length ? after.replace(/\s\S{0,20}$/, "") : after).length;
  return make(
    "li",
    { dir: "auto" },
    from > body && "…",
    withMarks(text, places, hitMark, from, to),
    to < text.length && "…",
  );
}

/** The lines with what was searched for. With none, the text's opening. */
export function linesOf(tokens, title, request) {
  const [text, body] = [tokens.text.trimEnd(), bodyStart(tokens.text, title)];
  const groups = [];
  for (const place of hitsIn(tokens, request, body)) {
    if (place.start - groups.at(-1)?.[0].end < CONTEXT) groups.at(-1).push(place);
    else groups.push([place]);
  }
  const lines = (groups.length ? groups : [[]])
    .slice(0, LINES_SHOWN)
    .map((places) => lineAround(text, body, places));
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
      list.append(...rest.splice(0, MOST_LINES).map((places) => lineAround(text, body, places)));
      offer();
    };
  }
  return [list, more];
}

/** The whole text, in which key phrases and names are links and what was searched for is highlighted. */
export function markedText(tokens, title, request) {
  const [text, body] = [tokens.text.trimEnd(), bodyStart(tokens.text, title)];
  const isMarked = ({ start }) => start >= body && start < MOST_MARKED;
  const hits = hitsIn(tokens, request, body).filter(isMarked);
  const phrases = apart(spansOf(tokens, "phrase"));
  const isFree = (name) => !(phrases[countWhile(phrases, ({ end }) => end <= name.start)]?.start < name.end);
  const links = [...phrases, ...spansOf(tokens, "name").filter(isFree)].filter(isMarked);
  const mark = (words, { kind, start, end }) => {
    if (!kind) return hitMark(words);
    const inner = hits.filter((hit) => hit.start >= start && hit.end <= end);
    // The lists above the text have such links too, for the keyboard.
    return Object.assign(
      linkTo({ q: queryFor(words) }, `.key.of-${kind}`, withMarks(text, inner, hitMark, start, end)),
      { tabIndex: -1 },
    );
  };
  return [
    text.length > MOST_MARKED &&
      make("p.soft", {}, `Only the first ${counted(MOST_MARKED, "character")} are marked.`),
    make("div.text", { dir: "auto" }, withMarks(text, apart([...links, ...hits]), mark, body, text.length)),
  ];
}

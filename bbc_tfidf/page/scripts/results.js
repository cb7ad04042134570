// The list of documents: those that the query finds and the filters allow, a page at a time.

import { addressed, documentLink, go, linkTo, wordLink } from "./address.js";
import { data } from "./data.js";
import { cardOf, hasTexts, nameOf, textOf } from "./documents.js";
import { byId, counted, fill, make, number, pager, refill } from "./dom.js";
import { linesOf } from "./excerpts.js";
import { collection, themeBadge, themeLabel, themesDiffer } from "./groups.js";
import { bestOf, scored } from "./ranking.js";
import { remarkOnFilters, remarksOn } from "./remarks.js";
import { requestOf } from "./request.js";
import { spreadOf } from "./spread.js";
import { BadQuery } from "./syntax.js";

const DOCUMENTS_A_PAGE = 10;
const MOST_CHOICES = 1000;
let lastSearch = {};

// With no room beside the list, the charts are folded above it.
const narrow = matchMedia("screen and (max-width: 56rem)");
narrow.onchange = () => byId("where").toggleAttribute("open", !narrow.matches);
narrow.onchange();

/** The request and the hits of a query. With none, all the documents. */
export function searched(query = "") {
  const find = async () => {
    const [{ columns, everyDoc }, request] = await Promise.all([
      collection(),
      query.trim() && requestOf(query),
    ]);
    return request ? { request, ...scored(request, columns.length) } : { docs: everyDoc };
  };
  const refused = (error) =>
    error instanceof BadQuery ? { docs: [], fault: error.message } : Promise.reject(error);
  if (lastSearch.query !== query) lastSearch = { query, found: find().catch(refused) };
  return lastSearch.found;
}

/** A document's id, category, date and theme. */
export function factsOf({ doc, id, title, date }, columns, ...more) {
  const category = columns.categories[columns.category[doc]];
  const facts = [category, date, nameOf(id) !== title && nameOf(id), ...more];
  const theme = columns.theme[doc];
  const shown = facts.filter(Boolean).map((fact) => make("bdi", {}, fact));
  if (themesDiffer && theme > 0) shown.push(make("span", {}, themeBadge(theme), " ", themeLabel(theme)));
  return make(
    "p.facts",
    {},
    shown.map((fact, i) => [i > 0 && " · ", fact]),
  );
}

function documentItem(card, columns, { request, mentions }) {
  const excerpt = hasTexts && make("div", {});
  if (excerpt) textOf(card.doc).then((text) => fill(excerpt, linesOf(text, card.title, request)));
  const item = make(
    "li.document",
    {},
    make("h3", {}, documentLink(card)),
    factsOf(card, columns, mentions && counted(mentions[card.doc], "mention")),
    excerpt,
    make(
      "ul.chips",
      {},
      card.leading.map((word) => make("li", {}, wordLink(word))),
    ),
  );
  item.dataset.id = card.id;
  // One stop for each document. Its phrases can be reached once it is open.
  for (const link of item.querySelectorAll(".word")) link.tabIndex = -1;
  return item;
}

function chooser(grouping, view) {
  const { name, plural, values, labels, sizes } = grouping;
  const offered = [...values.keys()].filter((code) => sizes[code]);
  if (offered.length < 2 || offered.length > MOST_CHOICES) return null;
  const option = (code) =>
    make("option", { value: code, selected: values[code] === view[name] }, labels[code]);
  const onchange = ({ target }) =>
    go({ ...addressed(), [name]: values[target.value], page: undefined }, "adjusted");
  return make(
    "select",
    { name, ariaLabel: `Filter by ${name}`, onchange },
    make("option", { value: -1 }, `All ${plural}`),
    offered.map(option),
  );
}

function filterChip({ name, label }, view) {
  const chip = linkTo(
    { ...view, [name]: undefined, page: undefined },
    ".filter",
    make("bdi", {}, label),
    make("span", { ariaHidden: "true" }, "×"),
  );
  return Object.assign(chip, { ariaLabel: `Remove the ${name} ${label}` });
}

function summaryOf(docs, view, mentions) {
  const all = counted(data.documents.n, "document");
  const listed = data.documents.n < data.counts.documents ? `the first ${all}` : all;
  const isAll = docs.length === data.documents.n && !view.q?.trim();
  const nMentions = mentions && docs.reduce((n, doc) => n + mentions[doc], 0);
  return [
    make("strong", {}, isAll ? listed : `${number(docs.length)} of ${listed}`),
    view.q?.trim() && [" for ", make("bdi.asked", {}, view.q.trim())],
    nMentions > 0 && `, with ${counted(nMentions, "mention")}`,
  ];
}

/** It does nothing if, by the time that the data is there, `isCurrent` says that the reader has moved on. */
export async function showResults(view, isCurrent) {
  const [found, { columns, groupings: all }] = await Promise.all([searched(view.q), collection()]);
  const filters = all
    .filter(({ name }) => view[name] !== undefined)
    .map(({ name, values, labels, codes }) => {
      const code = values.indexOf(view[name]);
      return { name, codes, code, label: labels[code] ?? view[name] };
    });
  const docsWithout = (grouping) =>
    filters.reduce(
      (docs, { name, codes, code }) =>
        name === grouping?.name ? docs : docs.filter((doc) => codes[doc] === code),
      found.docs,
    );
  const docs = docsWithout();

  const nPages = Math.ceil(docs.length / DOCUMENTS_A_PAGE);
  const page = Math.max(Math.min(Number.parseInt(view.page, 10) || 1, nPages), 1);
  const end = page * DOCUMENTS_A_PAGE;
  const scores = found.scores ?? (view.theme !== undefined && columns.fit);
  const shown = (scores ? bestOf(docs, end, scores, columns.order) : docs).slice(end - DOCUMENTS_A_PAGE, end);
  const [cards, remarks] = await Promise.all([
    Promise.all(Array.from(shown, cardOf)),
    found.request && remarksOn(found.request, view),
  ]);
  if (!isCurrent()) return;

  const turn = (to) => go({ ...view, page: to > 1 ? to : undefined }, "adjusted");
  const turnFromBelow = (to) => {
    byId("documents").scrollIntoView();
    byId("pager-above")
      .querySelector(`[name=${to > page ? "Next" : "Previous"}]`)
      .focus({ preventScroll: true });
    turn(to);
  };
  refill(
    byId("filters"),
    all.map((grouping) => chooser(grouping, view)),
    filters.map((filter) => filterChip(filter, view)),
  );
  fill(byId("found"), summaryOf(docs, view, found.mentions));
  fill(
    byId("remarks"),
    found.fault
      ? make("p.notice", { role: "alert" }, found.fault)
      : !docs.length && filters.length > 0 && remarkOnFilters(filters, found.docs.length, view),
    remarks,
  );
  refill(byId("pager-above"), pager(page, nPages, turn));
  fill(byId("pager-below"), pager(page, nPages, turnFromBelow));
  fill(
    byId("document-list"),
    cards.map((card) => documentItem(card, columns, found)),
  );
  fill(byId("spread"), spreadOf(all, docsWithout, view, found.mentions));
}

// One document, opened over the page.

import { closeDocument, documentLink, linkTo, queryFor, wordLink } from "./address.js";
import { bars } from "./charts.js";
import { data } from "./data.js";
import { cardOf, detailsOf, hasTexts, laterCloudOf, numberOf, textOf } from "./documents.js";
import { byId, cloudPicture, counted, fill, focusOn, folded, make, number } from "./dom.js";
import { markedText } from "./excerpts.js";
import { categoryLabel, collection, themesDiffer } from "./groups.js";
import { factsOf, searched } from "./results.js";

const TOP_WORDS_UNFOLDED = 10;
const reader = byId("reader");

const piece = (name, heading, ...content) => make(`div.${name}`, {}, make("h3", {}, heading), content);
const chip = (word, count) =>
  make("li", {}, wordLink(word, {}, count > 1 && make("span.figure", {}, `×${number(count)}`)));
const heads = (...labels) =>
  make(
    "p.heads",
    {},
    labels.map((label) => make("span", {}, label)),
  );

function namesIn(names) {
  const { mostNames } = data.settings;
  const chips = make(
    "ul.chips",
    {},
    names.slice(0, mostNames).map(({ name, count }) => chip(name, count)),
  );
  return piece("names", names.length > mostNames ? `The ${mostNames} names most mentioned` : "Names", chips);
}

function topWords(top) {
  const row = ({ word, count, tfidf }) => ({
    label: [make("bdi", {}, word), make("span.soft", {}, ` ×${number(count)}`)],
    figure: tfidf.toPrecision(3),
    value: tfidf,
    view: { q: queryFor(word) },
  });
  return piece(
    "top",
    "Top words",
    heads("Word and count", "Weight (tf-idf)"),
    folded(bars(top.map(row)), TOP_WORDS_UNFOLDED, "words"),
  );
}

async function nearestTo(nearest) {
  const cards = await Promise.all(nearest.map(({ other }) => cardOf(other)));
  const row = ({ cosine }, i) => ({
    label: documentLink(cards[i]),
    figure: cosine.toFixed(2),
    value: cosine,
  });
  return piece("nearest", "Most like it", heads("Document", "Similarity, 0 to 1"), bars(nearest.map(row)));
}

function groupLinks(doc, columns) {
  const [theme, category] = [columns.theme[doc], columns.categories[columns.category[doc]]];
  return make(
    "p.onward",
    {},
    themesDiffer && theme > 0 && linkTo({ theme }, ".button", "All in this theme"),
    columns.categories.length > 1 &&
      linkTo({ category }, ".button", "All in ", make("bdi", {}, categoryLabel(category))),
  );
}

async function contentOf(doc, query) {
  const [card, details, { columns }] = await Promise.all([cardOf(doc), detailsOf(doc), collection()]);
  const { phrases, names, top, nearest, fields } = details;
  const cloud = (await laterCloudOf(card.id)) ?? details.cloud;
  const text = hasTexts && markedText(await textOf(doc), card.title, (await searched(query)).request);
  const given = fields
    .filter(([, value]) => value)
    .map(([name, value]) => [make("dt", {}, name), make("dd", { dir: "auto" }, value)]);
  const body = [
    factsOf(card, columns, counted(columns.words[doc], "word")),
    given.length > 0 && make("dl", {}, given),
    phrases.length > 0 &&
      piece(
        "phrases",
        "Key phrases",
        make(
          "ul.chips",
          {},
          phrases.map(({ word, count }) => chip(word, count)),
        ),
      ),
    names.length > 0 && namesIn(names),
    !top.length && make("p", {}, "No words are left in this document."),
    text && piece("body", "The text", text),
    make("div.blocks", {}, top.length > 0 && topWords(top), nearest.length > 0 && (await nearestTo(nearest))),
    cloud && cloudPicture(cloud, card.title),
    groupLinks(doc, columns),
  ];
  return { title: card.title, body };
}

function unknownDocument(id) {
  const where =
    data.documents.n < data.counts.documents ? "among those that this page lists" : "in this report";
  const message = make(
    "p",
    {},
    "There is no document “",
    make("bdi", {}, id),
    `” ${where}. The address may be of another report.`,
  );
  return { title: "No such document", body: message };
}

/** Open the document that the view names, or close the one that is open. Returns its title. */
export async function showReader({ doc: id, q }, isCurrent) {
  if (id === undefined) return reader.close();
  const doc = await numberOf(id);
  const { title, body } = doc < 0 ? unknownDocument(id) : await contentOf(doc, q);
  if (!isCurrent()) return;
  const heading = make("h2", { id: "reader-title", dir: "auto" }, title);
  const close = make("button.close", { onclick: closeDocument }, "Close");
  fill(reader, make("article", {}, close, heading, body));
  if (!reader.open) reader.showModal();
  reader.scrollTop = 0;
  focusOn(heading);
  return title;
}

// Only the backdrop is the dialog itself. A drag that ends there, or a double click's second half, is no click on it.
let isPressedOutside = false;
reader.onmousedown = (event) => {
  isPressedOutside = event.target === reader && event.detail < 2;
};
reader.onmouseup = (event) => {
  const { left, right, top, bottom } = reader.getBoundingClientRect();
  const isOutside =
    event.clientX < left || event.clientX > right || event.clientY < top || event.clientY > bottom;
  if (isPressedOutside && isOutside && event.button === 0) closeDocument();
};
reader.onclose = () => reader.open || closeDocument();

// What is known of one document, which is given by its number.

import { countWhile, data, part } from "./data.js";
import { range } from "./dom.js";

export const hasTexts = data.documents.texts !== null;

/** A bare number would not be taken for an id. */
export const nameOf = (id) => (/^\d+$/.test(id) ? `Document ${id}` : id);

function rowsOf({ starts, ...columns }, i) {
  const row = (at) => Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[at]]));
  return range(starts[i], starts[i + 1]).map(row);
}

async function partOf(kind, doc) {
  const { aPart } = data.documents;
  return [await part(`${kind}-${Math.floor(doc / aPart)}`), doc % aPart];
}

export async function cardOf(doc) {
  const [cards, i] = await partOf("cards", doc);
  const id = cards.id[i];
  const leading = rowsOf(cards.leading, i).map(({ word }) => word);
  return { doc, id, title: cards.headline[i] || nameOf(id), date: cards.date[i], leading };
}

export async function detailsOf(doc) {
  const [details, i] = await partOf("details", doc);
  return {
    phrases: rowsOf(details.phrases, i),
    top: rowsOf(details.top, i),
    names: rowsOf(details.names, i),
    nearest: rowsOf(details.nearest, i),
    cloud: details.cloud[i],
    fields: data.documents.fields.map((name, field) => [name, details.fields[field][i]]),
  };
}

export const textPartOf = (doc) => countWhile(data.documents.texts, (first) => first <= doc) - 1;

/** A text and its tokens, as report/sections/texts.py tells. Token i lies from `edges[2 * i]` to the next edge. */
export async function textOf(doc) {
  const at = textPartOf(doc);
  const { text, starts, steps, ...columns } = await part(`texts-${at}`);
  const i = doc - data.documents.texts[at];
  const edges = new Uint32Array(steps.subarray(2 * starts[i], 2 * starts[i + 1]));
  for (let j = 1; j < edges.length; j++) edges[j] += edges[j - 1];
  const own = Object.entries(columns).map(([name, all]) => [name, all.subarray(starts[i], starts[i + 1])]);
  return { text: text[i], edges, ...Object.fromEntries(own) };
}

/** -1 if there is none with that id. */
export const numberOf = async (id) => (await part("ids")).indexOf(id);

/** This part changes when clouds are drawn, and the page does not, so no earlier copy of it will do. */
export const laterCloudOf = async (id) => new Map(await part("later-clouds", Date.now())).get(id);

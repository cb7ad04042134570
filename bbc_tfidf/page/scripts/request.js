// From a query to the words that score and the documents that may be hits, as search/ reads it.

import { data } from "./data.js";
import { hasTexts, textOf, textPartOf } from "./documents.js";
import { allowedBy } from "./filters.js";
import { indexedPhrase, keyOf } from "./lookup.js";
import { matcherOf } from "./marks.js";
import { leavesOf, parse } from "./syntax.js";
import { isUnspaced, partsOf, typedWords } from "./words.js";

const MOST_TEXT_PARTS_READ = 40;

const isKnown = (key) => key.spellings.length > 0;

/** Each document's count of some spellings. One that is found both whole and by a part counts once. */
export function countsOf(spellings) {
  const total = new Uint32Array(data.documents.n);
  for (const { docs, counts } of new Map(spellings.map((spelling) => [spelling.word, spelling])).values()) {
    for (let i = 0; i < docs.length; i++) total[docs[i]] += counts[i];
  }
  return total;
}

/** The documents whose count is not 0. */
export function docsWith(counts) {
  const docs = new Uint32Array(counts.length);
  let n = 0;
  for (let doc = 0; doc < counts.length; doc++) if (counts[doc]) docs[n++] = doc;
  return docs.subarray(0, n);
}

/** A run of typed words: the key of each, and those keys that score. */
async function readWords(text) {
  const whole = isUnspaced(text) && (await keyOf(text.trim()));
  const words = whole && isKnown(whole) ? [text.trim()] : typedWords(text);
  const keys = await Promise.all(words.map(keyOf));
  const usable = await Promise.all(
    keys.map(async (key, i) => {
      if (isKnown(key)) return [key];
      // A compound that the collection lacks is looked for by its parts, and a star may be only punctuation.
      const pieces = key.isWild ? typedWords(words[i].replaceAll("*", " ")) : partsOf(words[i]);
      return (await Promise.all(pieces.map(keyOf))).filter(isKnown);
    }),
  );
  const lacking = (isDropped) =>
    words.filter((word, i) => word && !usable[i].length && (keys[i].term === null) === isDropped);
  const nWords = words.filter(Boolean).length;
  return { text, keys, nWords, scoring: usable.flat(), dropped: lacking(true), unknown: lacking(false) };
}

/** Adds each document's `counts` of a word or phrase. Failing that, it is only rough: those with all its words. */
async function withCounts(run) {
  if (run.nWords === 1 && run.keys.some((key) => key.form && key.term !== null)) {
    return { ...run, counts: countsOf(run.keys.flatMap((key) => key.spellings)) };
  }
  const counts = new Uint32Array(data.documents.n);
  const indexed = run.near ? undefined : await indexedPhrase(run.keys);
  for (let i = 0; i < (indexed?.docs.length ?? 0); i++) counts[indexed.docs[i]] = indexed.counts[i];
  if (indexed || !run.nWords) return { ...run, counts };

  const each = run.keys.filter(isKnown).map((key) => countsOf(key.spellings));
  const docs = [...(each.length ? docsWith(each[0]) : counts.keys())].filter((doc) =>
    each.every((held) => held[doc]),
  );
  const canRead = hasTexts && new Set(docs.map(textPartOf)).size <= MOST_TEXT_PARTS_READ;
  if (canRead) {
    const placesIn = matcherOf(run);
    const texts = await Promise.all(docs.map(textOf));
    for (const [i, doc] of docs.entries()) counts[doc] = placesIn(texts[i]).length;
  } else if (each.length) {
    for (const doc of docs) counts[doc] = 1;
  }
  return { ...run, counts, isRough: !canRead && docs.length > 0 };
}

/** For each document, whether a node allows it. Null if it tells nothing, as a stop word does. */
function allowed(node, isStrict) {
  if (node.parts) {
    const found = node.parts.map((inner) => allowed(inner, isStrict)).filter(Boolean);
    if (!found.length) return null;
    if (node.kind === "NOT") return found[0].map((held) => !held);
    return found.reduce((a, b) =>
      new Uint8Array(a.length).map(
        (_, doc) => (node.kind === "OR" ? a[doc] || b[doc] : a[doc] && b[doc]) > 0,
      ),
    );
  }
  if (node.kind === "filter") return node.counts;
  if (node.kind === "phrase")
    return node.counts.some(Boolean) || (isStrict && node.nWords && !node.isRough) ? node.counts : null;
  const tells = isStrict && node.kind === "words" && node.nWords > node.dropped.length;
  return tells ? countsOf(node.scoring.flatMap((key) => key.spellings)) : null;
}

export async function requestOf(query) {
  const { tree, isStrict } = await parse(query);
  const leaves = leavesOf(tree);
  const read = async (node) => {
    if (node.kind === "filter") return { counts: await allowedBy(node, query) };
    const run = { ...(await readWords(node.text)), near: node.near };
    return node.kind === "phrase" ? withCounts(run) : run;
  };
  await Promise.all(leaves.map(async (node) => Object.assign(node, await read(node))));
  const [filters, runs] = [leaves.filter(({ column }) => column), leaves.filter(({ column }) => !column)];
  const [loose, quoted] = [false, true].map((is) =>
    runs.filter((run) => !run.isNegated && (run.kind === "phrase") === is),
  );
  const required = quoted.filter(({ counts }) => counts.some(Boolean));
  const excluded = runs.filter(({ isNegated }) => isNegated);
  return { loose, quoted, required, excluded, filters, isStrict, allowed: allowed(tree, isStrict) };
}

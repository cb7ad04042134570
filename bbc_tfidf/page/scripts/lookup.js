// From a typed word to its term, and from a term or phrase to the documents that hold it.

import { countWhile, data, part } from "./data.js";
import { range } from "./dom.js";
import { formOf, isWild } from "./words.js";

const DROPPED = new Set(data.lookup.dropped);
const LAST_LETTER = "\u{10ffff}";
const MOST_SUGGESTED = 5;

/** By code point, as the keys were sorted. JavaScript's own order differs beyond the first 65,536. */
function isBefore(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) < (b.codePointAt(i) ?? -1);
}

/** The rows of a dictionary whose keys lie from `first` to `last`, as pairs of a part and a row in it. */
async function between(name, first, last = first) {
  const holding = (key) => countWhile(data.lookup[name], (opening) => !isBefore(key, opening)) - 1;
  const numbers = range(Math.max(holding(first), 0), holding(last) + 1);
  const tables = await Promise.all(numbers.map((i) => part(`${name}-${i}`)));
  return tables.flatMap((table) => {
    const start = countWhile(table.keys, (key) => isBefore(key, first));
    const end = countWhile(table.keys, (key) => !isBefore(last, key));
    return range(start, end).map((row) => [table, row]);
  });
}

/** A row's documents in order, and its count in each. */
function postingsIn(table, row) {
  if (!table.starts) {
    table.starts = new Uint32Array(table.sizes.length + 1);
    for (let i = 0; i < table.sizes.length; i++) table.starts[i + 1] = table.starts[i] + table.sizes[i];
  }
  const [start, end] = [table.starts[row], table.starts[row + 1]];
  const docs = new Uint32Array(table.gaps.subarray(start, end));
  for (let i = 1; i < docs.length; i++) docs[i] += docs[i - 1];
  return { docs, counts: table.count.subarray(start, end) };
}

async function spellingsOf(terms, fits = () => true) {
  const rows = (await Promise.all(terms.map((term) => between("terms", term)))).flat();
  return rows
    .filter(([table, row]) => fits(table.form[row]))
    .map(([table, row]) => ({ form: table.form[row], word: table.word[row], ...postingsIn(table, row) }));
}

function fitsPattern(form, pieces) {
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    at = form.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return (
    form.startsWith(pieces[0]) && form.endsWith(pieces.at(-1)) && form.length - pieces.at(-1).length >= at
  );
}

async function wildKey(form) {
  const pieces = form.split("*");
  const fits = (other) => fitsPattern(other, pieces);
  const rows = await between("spellings", pieces[0], pieces[0] + LAST_LETTER);
  const terms = new Set(
    rows.filter(([table, row]) => fits(table.keys[row])).map(([table, row]) => table.term[row]),
  );
  return { form, term: form, isWild: true, spellings: await spellingsOf([...terms], fits) };
}

/** Null if the word is dropped, and undefined if the collection has no such spelling. */
async function termOf(word, form) {
  if (DROPPED.has(word)) return null;
  const [[table, row] = []] = await between("spellings", form);
  if (!table) return DROPPED.has(form) ? null : undefined;
  table.termOfTyped ??= new Map(table.typed);
  const written = [word, word.replace(/['’]s$/, "")].find((text) => table.termOfTyped.has(text));
  return written ? table.termOfTyped.get(written) : table.term[row];
}

/** A typed word as the collection knows it: its form, its term, and each spelling that it finds. */
export async function keyOf(word) {
  const form = formOf(word);
  if (isWild(word)) return wildKey(form);
  // A term mostly starts as its spellings do, so its part can be loaded at the same time as theirs.
  let [term] = await Promise.all([termOf(word, form), !DROPPED.has(word) && between("terms", form)]);
  if (term === undefined) {
    const [[table, row] = []] = await between("accented", form);
    if (table) return { form, term: form, isWild: true, spellings: await spellingsOf(table.terms[row]) };
    // "e-mail" and "email" have one term, though the collection may have only one of them.
    const bare = data.lookup.stripsSymbols ? form.replace(/(?<!\d|^)[-.'_]|(?<!^)[-.'_](?!\d)|,/g, "") : form;
    term = (await termOf(bare, bare)) ?? ((await between("terms", bare)).length ? bare : undefined);
  }
  return { form, term, isWild: false, spellings: typeof term === "string" ? await spellingsOf([term]) : [] };
}

/** In a phrase, a stop word matches in any case, and the other words tell whether "US" is one. */
export const goesByForm = ({ term, form }) => !term || data.lookup.acronyms.includes(form.toUpperCase());

/** The documents that hold a phrase, if it is one of those that were looked for. */
export async function indexedPhrase(keys) {
  const symbolOf = (key) => (goesByForm(key) ? `${key.term ?? ""}\t${key.form}` : key.term);
  const [found] = await between("phrases", keys.map(symbolOf).join(" "));
  return found && postingsIn(...found);
}

/** The collection's spellings that start most like a word that it lacks. */
export async function spellingsNear(word) {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "");
  const form = plain(formOf(word));
  const opening = [...form][0] ?? "";
  const near = (await between("spellings", opening, opening + LAST_LETTER)).map(([table, row]) => {
    const other = plain(table.keys[row]);
    let shared = 0;
    while (shared < form.length && form[shared] === other[shared]) shared++;
    return {
      form: table.keys[row],
      term: table.term[row],
      count: table.count[row],
      shared,
      isSame: other === form,
    };
  });
  const best = near
    .filter(({ shared }) => shared >= Math.min(form.length, Math.max(3, form.length / 2)))
    .sort((a, b) => b.isSame - a.isSame || b.shared - a.shared || b.count - a.count);
  const byTerm = new Map();
  for (const { term, form: other } of best) if (!byTerm.has(term)) byTerm.set(term, other);
  return [...new Set(byTerm.values())].slice(0, MOST_SUGGESTED);
}

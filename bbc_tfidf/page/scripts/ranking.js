// BM25, in which a rarer spelling that is typed comes first. It must equal search/ranking.py.
// The loops here are plain ones, since they run before the browser has had time to make others quick.

import { data } from "./data.js";
import { countsOf, docsWith } from "./request.js";

const identityOf = ({ form, term }) => `${form} ${term}`;

/** Add a key's weights, `nTimes` over, to the scores. It is one of `nWords` in the query. */
function addWeights(scores, key, nTimes, nWords, lengths) {
  const { k1, b, meanLength, rare, margin } = data.lookup;
  const counts = countsOf(key.spellings);
  const typed = key.isWild ? counts : countsOf(key.spellings.filter(({ form }) => form === key.form));
  const docs = docsWith(counts);
  const idf = Math.log1p((counts.length - docs.length + 0.5) / (docs.length + 0.5));
  const weights = new Float64Array(docs.length);
  let [nAll, nTyped, least, most] = [0, 0, Infinity, 0];
  for (let i = 0; i < docs.length; i++) {
    const doc = docs[i];
    const weight = (counts[doc] / (counts[doc] + k1 * (1 - b + (b * lengths[doc]) / meanLength))) * idf;
    weights[i] = weight;
    nAll += counts[doc];
    nTyped += typed[doc];
    if (typed[doc] && weight < least) least = weight;
    if (weight > most) most = weight;
  }
  const isFavoured = nTyped > 0 && nTyped / nAll < (nWords === 1 ? 1 : rare);
  // What is left of its weight to a document that holds the term only in other spellings.
  const factor = isFavoured ? ((margin * least) / most) ** (1 / nWords) : 1;
  for (let i = 0; i < docs.length; i++)
    scores[docs[i]] += nTimes * weights[i] * (typed[docs[i]] ? 1 : factor);
}

/** The hits of a request, each document's score, and how often it holds what was asked for. */
export function scored({ loose, quoted, required, isStrict, allowed }, lengths) {
  const keys = [...loose, ...quoted].flatMap(({ scoring }) => scoring);
  const distinct = new Map(keys.map((key) => [identityOf(key), key]));
  const alone = new Set(required.flatMap(({ scoring }) => scoring.map(identityOf)));
  const scores = new Float64Array(lengths.length);
  for (const [identity, key] of distinct) {
    const nTimes = keys.filter((other) => identityOf(other) === identity).length;
    addWeights(scores, key, nTimes, alone.has(identity) ? 1 : distinct.size, lengths);
  }

  const unquoted = [...loose, ...quoted.filter((run) => !required.includes(run))];
  const mentions = countsOf(unquoted.flatMap(({ scoring }) => scoring.flatMap((key) => key.spellings)));
  for (const { counts } of required)
    for (let doc = 0; doc < counts.length; doc++) mentions[doc] += counts[doc];
  // A phrase of stop words alone scores 1 each time that it occurs.
  if (!keys.length) scores.set(mentions);
  const docs = docsWith(isStrict ? (allowed ?? []) : scores).filter((doc) => !allowed || allowed[doc]);
  const areCounted = keys.length + required.length > 0 && !required.some(({ isRough }) => isRough);
  return { docs, scores, mentions: areCounted ? mentions : null };
}

/** The best `n` of some documents, and any that tie with them. Only those pay for a sort by two values. */
export function bestOf(docs, n, scores, order) {
  const own = new Float64Array(docs.length);
  for (let i = 0; i < docs.length; i++) own[i] = scores[docs[i]];
  const least = own.slice().sort()[Math.max(docs.length - n, 0)];
  const best = [];
  for (let i = 0; i < docs.length; i++) if (own[i] >= least) best.push(docs[i]);
  return best.sort((a, b) => scores[b] - scores[a] || order[a] - order[b]);
}

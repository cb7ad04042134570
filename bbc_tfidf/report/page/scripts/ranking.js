// BM25, in which a rarer spelling that is typed comes first. It must equal analysis/queries/ranking.py.

import { data } from "./data.js";
import { countsOf } from "./request.js";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const identityOf = ({ form, term }) => `${form} ${term}`;

function weightsOf(counts, lengths, meanLength) {
  const { k1, b } = data.lookup;
  let df = 0;
  for (const count of counts) if (count) df++;
  const idf = Math.log1p((counts.length - df + 0.5) / (df + 0.5));
  const weights = new Float64Array(counts.length);
  for (let doc = 0; doc < counts.length; doc++) {
    if (counts[doc])
      weights[doc] = (counts[doc] / (counts[doc] + k1 * (1 - b + (b * lengths[doc]) / meanLength))) * idf;
  }
  return weights;
}

/** What is left of its weight to a document that holds the term only in other spellings. */
function factorForOthers(weights, typed, share, nWords) {
  if (!(share > 0 && share < (nWords === 1 ? 1 : data.lookup.rare))) return 1;
  let [least, most] = [Infinity, 0];
  for (let doc = 0; doc < weights.length; doc++) {
    if (typed[doc]) least = Math.min(least, weights[doc]);
    most = Math.max(most, weights[doc]);
  }
  return ((data.lookup.margin * least) / most) ** (1 / nWords);
}

/** The hits of a request, best first, and how often each document holds what was asked for. */
export function ranked({ loose, quoted, required, excluded }, { length, order }) {
  const keys = [loose, ...quoted].flatMap(({ scoring }) => scoring);
  const distinct = new Map(keys.map((key) => [identityOf(key), key]));
  const alone = new Set(required.flatMap(({ scoring }) => scoring.map(identityOf)));
  const meanLength = sum(length) / length.length;
  const scores = new Float64Array(length.length);
  for (const [identity, key] of distinct) {
    const counts = countsOf(key.spellings);
    const typed = key.isWild ? counts : countsOf(key.spellings.filter(({ form }) => form === key.form));
    const weights = weightsOf(counts, length, meanLength);
    const factor = factorForOthers(
      weights,
      typed,
      sum(typed) / sum(counts),
      alone.has(identity) ? 1 : distinct.size,
    );
    const nTimes = keys.filter((other) => identityOf(other) === identity).length;
    for (let doc = 0; doc < scores.length; doc++)
      scores[doc] += nTimes * weights[doc] * (typed[doc] ? 1 : factor);
  }

  const unquoted = [loose, ...quoted.filter((run) => !required.includes(run))];
  const mentions = countsOf(unquoted.flatMap(({ scoring }) => scoring.flatMap((key) => key.spellings)));
  for (const { counts } of required)
    for (let doc = 0; doc < counts.length; doc++) mentions[doc] += counts[doc];
  // A phrase of stop words alone scores 1 each time that it occurs.
  if (!keys.length) scores.set(mentions);

  const docs = [];
  for (let doc = 0; doc < scores.length; doc++) {
    if (
      scores[doc] &&
      required.every(({ counts }) => counts[doc]) &&
      !excluded.some(({ counts }) => counts[doc])
    ) {
      docs.push(doc);
    }
  }
  docs.sort((a, b) => scores[b] - scores[a] || order[a] - order[b]);
  return { docs, mentions: required.some(({ isRough }) => isRough) ? null : mentions };
}

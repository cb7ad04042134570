// Which documents match what was typed.

const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").toLowerCase();
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const WORD_LETTER = /[\p{L}\p{N}]/u;
const termsOf = (query) => fold(query).split(/\s+/).filter(Boolean);

/** Whether a word of `text` starts with `term`: "art" finds "artist" and not "party". Both are folded. */
function matches(text, term) {
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + 1)) {
    if (at === 0 || !WORD_LETTER.test(text[at - 1]) || !WORD_LETTER.test(term[0]) || UNSPACED.test(term)) return true;
  }
  return false;
}

let folded;

/** The documents that match every term, in a category or (-1) in all. The best matches come first. */
function search(terms, category) {
  const { documents, top } = data;
  let found = documents.id.map((_, doc) => doc);
  if (category >= 0) found = found.filter((doc) => documents.category[doc] === category);
  if (!terms.length) return found;
  folded ??= {
    titles: documents.title.map(fold),
    ids: documents.id.map(fold),
    words: top.words.map(fold),
    categories: data.categories.map(({ name }) => fold(name)),
  };
  const scores = new Float32Array(documents.id.length);
  for (const term of terms) {
    const wordScores = Uint8Array.from(folded.words, (word) => (word === term ? 4 : +matches(word, term)));
    const inCategory = folded.categories.map((name) => matches(name, term));
    found = found.filter((doc) => {
      let score = +matches(folded.titles[doc], term);
      for (let row = top.starts[doc], rank = 1; row < top.starts[doc + 1]; row++, rank++) {
        score += wordScores[top.word[row]] / rank;
      }
      scores[doc] += score;
      return score > 0 || inCategory[documents.category[doc]] || matches(folded.ids[doc], term);
    });
  }
  return found.sort((a, b) => scores[b] - scores[a]);
}

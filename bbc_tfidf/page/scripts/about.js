// The end of the page: what was counted, what was left out, and the statistics of the words.

import { logLine } from "./charts.js";
import { data } from "./data.js";
import { hasTexts } from "./documents.js";
import { byId, counted, fill, folded, isPhone, make, number, urlOf } from "./dom.js";
import { wordBars } from "./overview.js";

const block = (heading, lead, ...content) =>
  make("div", {}, make("h3", {}, heading), lead && make("p.lead", {}, lead), content);

function copies() {
  const { exact_duplicates: all, dropped_duplicates: dropped } = data.counts;
  const n = counted(dropped || all, "exact copy", "exact copies");
  return all > 0 && (dropped ? `${n} left out` : `${n} among the documents`);
}

function whatWasCounted() {
  const { all_words, kept_words, terms, documents_without_terms: nEmpty } = data.counts;
  const { language, weighsPhrases } = data.settings;
  const weighed = counted(terms, "distinct term was", "distinct terms were");
  const lines = [
    `The texts were read as ${language}. They have ${counted(all_words, "word")}.`,
    kept_words < all_words &&
      `${number(kept_words)} of them were kept. The rest are stop words and the like.`,
    `${weighed} weighed${weighsPhrases ? ", phrases included" : ""}. A term may have several spellings.`,
    copies() && `${copies()}.`,
    nEmpty > 0 && `${counted(nEmpty, "document has", "documents have")} no terms.`,
    hasTexts
      ? "This report holds the documents’ whole texts."
      : "This report holds headlines, phrases and counts of words, but not the texts.",
  ];
  return block(
    "What was counted",
    "",
    make(
      "ul.notes",
      { id: "counted" },
      lines.map((line) => line && make("li", {}, line)),
    ),
  );
}

function whatIsLeftOut() {
  const { notes, skipped, counts } = data;
  const files = skipped.map(([which, reason]) => make("li", {}, make("bdi", {}, which), `: ${reason}`));
  const more = data.skipsMore && make("p.soft", {}, "These are some of them. run.json lists them all.");
  return [
    notes.length > 0 &&
      block(
        "Notes",
        "",
        make(
          "ul.notes",
          { id: "notes" },
          notes.map((note) => make("li", {}, note)),
        ),
      ),
    files.length > 0 &&
      block(
        `${counted(counts.skipped, "file")} skipped`,
        "",
        folded(make("ul.notes", { id: "skipped" }, files), 5, "files"),
        more,
      ),
  ];
}

export function showAbout() {
  const { words, pairs, figures, counts, notes } = data;
  const figure = ([path, caption]) =>
    make("li", {}, make("a", { href: urlOf(path) }, path.split("/").at(-1)), ` ${caption}`);
  byId("about").append(
    make(
      "div.blocks",
      {},
      whatWasCounted(),
      whatIsLeftOut(),
      figures.length > 0 &&
        block(
          "Pictures for reports and slides",
          "",
          make("ul.notes", { id: "figures" }, figures.map(figure)),
        ),
    ),
    make(
      "div.blocks",
      {},
      block(
        "The commonest words",
        "How often each occurs, in all its spellings.",
        wordBars(words.commonest, ".in-two"),
      ),
      pairs.length > 0 &&
        block(
          "Words that stand together",
          "Far more often than by chance, with how often they do.",
          folded(wordBars(pairs, ".in-two"), isPhone ? 6 : 12, "pairs"),
        ),
      block(
        "Zipf’s law",
        "A few words are very common, and most are rare. Both scales are logarithmic.",
        logLine(words.rank, words.count, "Rank of the term", "Occurrences"),
      ),
    ),
  );

  const caveats = [
    copies(),
    counts.skipped && `${counted(counts.skipped, "file")} skipped`,
    notes.length && `${counted(notes.length, "note")} on what is left out`,
  ];
  const text = caveats.filter(Boolean).join(" · ");
  fill(byId("caveats"), text && make("a.plain", { href: "#about" }, text));
}

// The top of the page: the counts, themes, names and phrases.

import { linkTo, queryFor, wordLink } from "./address.js";
import { bars } from "./charts.js";
import { data } from "./data.js";
import { byId, counted, fill, folded, isPhone, largest, make, number, percent } from "./dom.js";
import { periods, themeBadge, themeStyle } from "./groups.js";
import { highlightTheme, themeView } from "./map.js";

const THEMES_UNFOLDED = isPhone ? 8 : 12;
const { parts: N_PARTS, words_in_a_part: PART_WORDS } = data.counts;
const N_GROUPED = N_PARTS ?? data.counts.documents;
const LETTERS_IN_A_LINE = isPhone ? 44 : 62;

/** Rows of a word and a number, each leading to the word's documents. */
export function wordBars(rows, selector = ".in-columns") {
  return bars(
    rows.map(([word, value]) => ({ label: make("bdi", {}, word), value, view: { q: queryFor(word) } })),
    selector,
  );
}

function showCounts() {
  const { documents, all_words, categories } = data.counts;
  const span = periods && [...new Set([periods.first, periods.last])].join(" to ");
  const facts = [
    counted(documents, "document"),
    counted(all_words, "word"),
    categories && counted(categories, "category", "categories"),
    data.themes.length && counted(data.themes.length, "theme"),
    span,
  ];
  fill(
    byId("counts"),
    facts.filter(Boolean).map((fact) => make("span", {}, fact)),
  );
}

function themeItem({ number: theme, label, size, phrases, heading }, most) {
  const others = phrases.filter(
    (phrase) => !heading.some((own) => own.toLowerCase() === phrase.toLowerCase()),
  );
  const inOneLine = others.filter(
    (_, i) => i < 2 || others.slice(0, i + 1).join("   ").length <= LETTERS_IN_A_LINE,
  );
  const figure = `${number(size)} · ${percent(size / N_GROUPED)}`;
  const properties = {
    style: { ...themeStyle(theme), "--share": size / most },
    onpointerenter: (event) => event.pointerType === "mouse" && highlightTheme(theme),
    onpointerleave: () => highlightTheme(),
  };
  return make(
    "li.theme",
    properties,
    themeBadge(theme),
    make(
      "h3",
      {},
      linkTo(themeView(theme), ".line", make("bdi.label", {}, label), make("span.figure", {}, figure)),
    ),
    make(
      "p.run",
      {},
      inOneLine.map((phrase) => wordLink(phrase)),
    ),
  );
}

function showThemes() {
  if (!data.themes.length) return;
  const sizes = data.themes.map(({ size }) => size);
  const nLeft = sizes.reduce((left, size) => left - size, N_GROUPED);
  const left = `${counted(nLeft, N_PARTS ? "part" : "document")} in no theme`;
  const list = make(
    "ol",
    {},
    data.themes.map((theme) => themeItem(theme, largest(sizes))),
  );
  fill(
    byId("theme-list"),
    make("p.heads", {}, make("span", {}, "Theme"), make("span", {}, N_PARTS ? "Parts" : "Documents")),
    folded(list, THEMES_UNFOLDED, "themes"),
    nLeft > 0 && make("p.soft", {}, N_PARTS ? left : linkTo({ theme: 0 }, ".plain", left)),
  );
  if (N_PARTS) {
    const why = `There are too few documents for themes, so themes and trends are those of ${number(N_PARTS)} parts of about ${number(PART_WORDS)} words.`;
    byId("themes")
      .querySelector("h2")
      .after(make("p.lead", {}, why));
  }
  byId("themes").hidden = false;
}

function showPhrases() {
  const { butNames, rows } = data.phrases;
  const section = byId("phrases");
  fill(
    section,
    make("h2", {}, data.themes.length ? "Common key phrases" : "What it is about"),
    make(
      "p.lead",
      {},
      "The number of documents in which each is a key phrase. More may mention it.",
      butNames && " Names are listed apart.",
    ),
    folded(wordBars(rows), isPhone ? 8 : 16, "phrases"),
  );
  section.hidden = !rows.length;
  if (!data.themes.length) byId("themes").after(section);
}

export function showOverview() {
  showCounts();
  showThemes();
  showPhrases();
  byId("names").append(folded(wordBars(data.names), isPhone ? 10 : 24, "names"));
  byId("names").hidden = !data.names.length;
}

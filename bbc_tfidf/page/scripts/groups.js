// The three ways in which documents are grouped: by theme, category and period.

import { data, part } from "./data.js";
import { make, range } from "./dom.js";

const THEMES = new Map(data.themes.map((theme) => [theme.number, theme]));

/** One theme tells no documents apart. */
export const themesDiffer = data.themes.length > 0 && data.themes[0].size < data.counts.documents;
export const periods = data.documents.periods;
export const categoryLabel = (name) => name || "No category";
export const themeLabel = (theme) => THEMES.get(theme)?.label ?? "No theme";
export const themeStyle = (theme) => ({
  "--colour": THEMES.has(theme) ? `var(--colour-${THEMES.get(theme).colour})` : "var(--faint)",
});
export const themeBadge = (theme) => make("span.badge", { style: themeStyle(theme) }, String(theme || "–"));

/** `codes` has a group for each document. `values` names the groups in an address, and `sizes` counts them. */
function groupingsOf(columns, everyDoc) {
  const themes = range(0, (data.themes.at(-1)?.number ?? -1) + 1);
  const dated = periods ? ["No date", ...periods.labels] : [];
  const all = [
    { name: "theme", plural: "themes", values: themes.map(String), labels: themes.map(themeLabel) },
    {
      name: "category",
      plural: "categories",
      values: columns.categories,
      labels: columns.categories.map(categoryLabel),
    },
    { name: "period", plural: "periods", values: dated, labels: dated },
  ];
  return all.map((named) => {
    const grouping = { ...named, codes: columns[named.name] };
    return {
      ...grouping,
      sizes: totalsBy(grouping, everyDoc),
      words: totalsBy(grouping, everyDoc, columns.words),
    };
  });
}

let loaded;

/** A promise of the `columns` that have a value for each document, with `everyDoc` and the `groupings`. */
export function collection() {
  loaded ??= part("columns").then((columns) => {
    const everyDoc = Uint32Array.from(columns.length.keys());
    return { columns, everyDoc, groupings: groupingsOf(columns, everyDoc) };
  });
  return loaded;
}

/** For each group, the sum of `amounts` over some documents, or their number. */
export function totalsBy({ codes, values }, docs, amounts) {
  const totals = new Array(values.length).fill(0);
  if (!values.length) return totals;
  for (let i = 0; i < docs.length; i++) totals[codes[docs[i]]] += amounts ? amounts[docs[i]] : 1;
  return totals;
}

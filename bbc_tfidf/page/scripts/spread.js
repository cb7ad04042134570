// Where the documents that were found lie: over themes, categories and time.

import { bars, timeline } from "./charts.js";
import { counted, folded, make, number } from "./dom.js";
import { periods, themeBadge, themeStyle, themesDiffer, totalsBy } from "./groups.js";
import { describeRate, ratesOver } from "./trends.js";

const GROUPS_UNFOLDED = 6;
const MOST_GROUPS = 100;

function byGroup(grouping, docs, view) {
  const { name, plural, values, labels, codes, sizes } = grouping;
  const found = totalsBy(grouping, docs);
  const held = [...found.keys()].filter((code) => found[code]).sort((a, b) => found[b] - found[a]);
  const row = (code) => ({
    label: [
      name === "theme" && themeBadge(code),
      make(values[code] === view[name] ? "strong" : "bdi", {}, labels[code]),
    ],
    figure: docs.length < codes.length ? `${number(found[code])} of ${number(sizes[code])}` : undefined,
    value: found[code],
    view: { ...view, [name]: values[code] },
    style: name === "theme" ? themeStyle(code) : {},
  });
  return [
    make("h3", {}, `Documents by ${name}`),
    folded(bars(held.slice(0, MOST_GROUPS).map(row)), GROUPS_UNFOLDED, plural),
    held.length > MOST_GROUPS &&
      make("p.soft", {}, `Only the first ${MOST_GROUPS} of ${number(held.length)} ${plural} are listed.`),
  ];
}

function overTime(grouping, docs, view, mentions) {
  const { labels, unit } = periods;
  const options = { viewOf: (i) => ({ ...view, period: labels[i] }), chosen: labels.indexOf(view.period) };
  const [nUndated, ...found] = totalsBy(grouping, docs);
  return [
    make("h3", {}, `${mentions ? "Mentions" : "Documents"} by ${unit}`),
    mentions
      ? timeline(labels, ratesOver(grouping, docs, mentions), describeRate, options)
      : timeline(labels, found, (n) => counted(n, "document"), options),
    nUndated > 0 && make("p.soft", {}, `It leaves out ${number(nUndated)} with no date.`),
  ];
}

/** Each chart heeds the other filters and not its own, so that it shows what else could be chosen. */
export function spreadOf(all, docsWithout, view, mentions) {
  return all.map((grouping) => {
    const docs =
      grouping.values.length > 1 && (grouping.name !== "theme" || themesDiffer) ? docsWithout(grouping) : [];
    const draw = grouping.name === "period" ? overTime : byGroup;
    return (
      docs.length > 0 &&
      make("div", { id: `by-${grouping.name}` }, draw(grouping, docs, { ...view, page: undefined }, mentions))
    );
  });
}

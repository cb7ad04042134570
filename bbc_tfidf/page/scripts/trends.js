// How the collection changes: its documents, themes and words, period by period.

import { linkTo, queryFor } from "./address.js";
import { timeline } from "./charts.js";
import { data } from "./data.js";
import { byId, counted, fill, folded, isPhone, make, number, percent } from "./dom.js";
import { collection, periods, themeBadge, themeStyle, themesDiffer, totalsBy } from "./groups.js";
import { themeView } from "./map.js";
import { scored } from "./ranking.js";
import { requestOf } from "./request.js";

export const describeRate = (rate) =>
  `${rate > 0 && rate < 0.1 ? rate.toPrecision(1) : number(rate)} per 10,000 words`;

/** For each period, the mentions in some documents per 10,000 words of all. */
export function ratesOver(byPeriod, docs, mentions) {
  return totalsBy(byPeriod, docs, mentions)
    .map((n, i) => (n && (10_000 * n) / byPeriod.words[i]) || 0)
    .slice(1);
}

function chartGroup(heading, lead, charts) {
  const list = make("ul.small-charts", {}, charts);
  return (
    charts.length > 0 && [
      make("h3", {}, heading),
      make("p.lead", {}, lead),
      folded(list, isPhone ? 4 : 6, "charts"),
    ]
  );
}

/** With no dates, a few long documents are followed from start to end. */
function showCourses() {
  const chart = (title, values, describe, style) => {
    const labels = values.map((_, i) => `${percent(i / values.length)}–${percent((i + 1) / values.length)}`);
    return make("li", {}, make("h4", {}, title), timeline(labels, values, describe, { style }));
  };
  const rates = new Map(data.courses);
  const wordChart = (word) =>
    chart(linkTo({ q: queryFor(word) }, "", make("bdi", {}, word)), rates.get(word), describeRate);
  const themeChart = ({ number: theme, label, course }) =>
    chart(
      linkTo(themeView(theme), "", themeBadge(theme), make("bdi", {}, label)),
      course,
      percent,
      themeStyle(theme),
    );
  const { rising = [], falling = [] } = data.trends ?? {};
  const often = "How often each is used, by how far through a text it is. Each chart has its own scale.";
  const groups = [
    chartGroup("Rising words", often, rising.map(wordChart)),
    chartGroup("Falling words", often, falling.map(wordChart)),
    data.themes.length > 1 && chartGroup("Themes", "Their share of the parts.", data.themes.map(themeChart)),
  ];
  const section = fill(byId("trends"), make("h2", {}, "From start to end"), make("div", {}, groups));
  Object.assign(section, { hidden: !groups.some(Boolean) }).dataset.label = "Start to end";
}

/** It settles once the section has its full height. The words' charts are filled in after that. */
export async function showTrends() {
  if (data.courses) return showCourses();
  if (!periods || periods.labels.length < 2) return;
  const { labels, unit } = periods;
  byId("trends").hidden = false;
  const { columns, everyDoc, groupings } = await collection();
  const byPeriod = groupings.at(-1);
  const [nUndated, ...sizes] = byPeriod.sizes;
  const waiting = [];

  const wordChart = (word) => {
    const q = queryFor(word);
    const holder = make(
      "div",
      {},
      timeline(
        labels,
        labels.map(() => 0),
        describeRate,
      ),
    );
    holder.style.visibility = "hidden";
    waiting.push(async () => {
      const { docs, mentions } = scored(await requestOf(q), columns.length);
      const rates = ratesOver(byPeriod, docs, mentions);
      fill(holder, timeline(labels, rates, describeRate, { viewOf: (i) => ({ q, period: labels[i] }) }));
      holder.style.visibility = "";
    });
    return make("li", {}, make("h4", {}, linkTo({ q }, "", make("bdi", {}, word))), holder);
  };
  const themeChart = ({ number: theme, label }) => {
    const own = totalsBy(
      byPeriod,
      everyDoc.filter((doc) => columns.theme[doc] === theme),
    ).slice(1);
    const options = { viewOf: (i) => ({ theme, period: labels[i] }), style: themeStyle(theme) };
    return make(
      "li",
      {},
      make("h4", {}, linkTo({ theme }, "", themeBadge(theme), make("bdi", {}, label))),
      timeline(
        labels,
        own.map((n, i) => n && n / sizes[i]),
        percent,
        options,
      ),
    );
  };
  const { rising = [], falling = [] } = data.trends ?? {};
  const scale = `by ${unit}. Each chart has its own scale.`;
  byId("trends").append(
    make(
      "div",
      {},
      chartGroup("Rising words", `How often each is used ${scale}`, rising.map(wordChart)),
      chartGroup("Falling words", `How often each is used ${scale}`, falling.map(wordChart)),
      chartGroup(
        "Themes",
        `Their share of each ${unit}’s documents.`,
        themesDiffer && !data.counts.parts ? data.themes.map(themeChart) : [],
      ),
      make("h3", {}, `Documents by ${unit}`),
      nUndated > 0 &&
        make("p.lead", {}, `These charts leave out ${counted(nUndated, "document")} with no date.`),
      timeline(labels, sizes, (n) => counted(n, "document"), { viewOf: (i) => ({ period: labels[i] }) }),
    ),
  );
  waiting.reduce((before, draw) => before.then(draw), Promise.resolve());
}

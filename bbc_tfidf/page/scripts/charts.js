// Small charts. Their labels are ordinary text, so they keep their size and wrap at any width.

import { linkTo } from "./address.js";
import { largest, make, number, shape } from "./dom.js";

/** Rows of `{ label, figure, value }`, each with a bar under it. One with a `view` is a link. */
export function bars(rows, selector = "") {
  const most = largest(rows.map(({ value }) => value));
  const item = ({ label, figure, value, view, style }) => {
    const cells = [make("span.label", {}, label), make("span.figure", {}, figure ?? number(value))];
    const line = view ? linkTo(view, ".line", cells) : make("div.line", {}, cells);
    return make("li", { style: { "--share": most ? Math.max(value, 0) / most : 0, ...style } }, line);
  };
  return make(`ol.bars${selector}`, {}, rows.map(item));
}

/** A column for each period. The line above names the highest, or the one under the pointer or finger. */
export function timeline(labels, values, describe, { viewOf, chosen = -1, style = {} } = {}) {
  const most = largest(values);
  const column = (value, i) => {
    const selector = `.column${i === chosen ? ".chosen" : ""}`;
    const element = viewOf && value ? linkTo(viewOf(i), selector) : make(`span${selector}`, {});
    element.style.setProperty("--share", most ? value / most : 0);
    return Object.assign(element, { tabIndex: -1 });
  };
  const nTied = values.filter((value) => value === most).length - 1;
  const where = `${labels[values.indexOf(most)]}${nTied ? ` and ${nTied} more` : ""}`;
  const peak = most ? `Highest: ${describe(most)} (${where})` : "None";
  const readout = make("p.soft", {}, peak);
  const columns = make(
    "div.columns",
    { ariaHidden: "true", style: { "--n": values.length } },
    values.map(column),
  );
  columns.onpointermove = columns.onpointerdown = ({ clientX }) => {
    const { left, width } = columns.getBoundingClientRect();
    const i = Math.max(
      Math.min(Math.floor(((clientX - left) / width) * values.length), values.length - 1),
      0,
    );
    readout.textContent = `${labels[i]}: ${describe(values[i])}`;
  };
  columns.onpointerleave = ({ pointerType }) => pointerType === "mouse" && readout.replaceChildren(peak);
  const ticks = [
    labels[0],
    labels.length > 4 && labels[labels.length >> 1],
    labels.length > 1 && labels.at(-1),
  ];
  const middle = { "--at": ((labels.length >> 1) + 0.5) / labels.length };
  const ends = make(
    "div.ends",
    { style: middle },
    ticks.map((label) => make("span", {}, label)),
  );
  return make("div.timeline", { style }, readout, columns, ends);
}

/** A line on two logarithmic scales that start at 1. */
export function logLine(xs, ys, xLabel, yLabel) {
  const scale = (values) => {
    const top = Math.max(Math.log10(largest(values)), 1);
    const ticks = Array.from({ length: Math.floor(top) + 1 }, (_, power) => 10 ** power);
    return { ticks, at: (value) => (100 * Math.log10(value)) / top };
  };
  const [x, y] = [scale(xs), scale(ys)];
  const short = new Intl.NumberFormat("en", { notation: "compact" }).format;
  const grid = [...x.ticks.map((t) => `M${x.at(t)} 0v100`), ...y.ticks.map((t) => `M0 ${100 - y.at(t)}h100`)];
  const points = xs.map((value, i) => `${x.at(value)},${100 - y.at(ys[i])}`);
  return make(
    "div.log-line",
    { role: "img", ariaLabel: `${yLabel} against ${xLabel}` },
    shape(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shape("path", { class: "grid", d: grid.join("") }),
      shape("polyline", { points: points.join(" ") }),
    ),
    x.ticks.map((tick) => make("span.x", { style: { left: `${x.at(tick)}%` } }, short(tick))),
    y.ticks.map((tick) => make("span.y", { style: { bottom: `${y.at(tick)}%` } }, short(tick))),
    make("span.x-label", {}, xLabel),
    make("span.y-label", {}, yLabel),
  );
}

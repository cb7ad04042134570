// The map: a point for each document, in its theme's colour.

import { addressed, go, linkTo, queryFor } from "./address.js";
import { data, unpacked } from "./data.js";
import { cardOf } from "./documents.js";
import { byId, fill, make, number, shape } from "./dom.js";
import { themeBadge, themeStyle } from "./groups.js";

const MAP_SIZE = 1000;
const REACH = { mouse: 14, touch: 28 };
const NARROW = 480;
const FEW_POINTS = 300;

/** A theme leads to its documents. One of parts has none, and leads to its phrases. */
export function themeView(theme) {
  if (!data.counts.parts) return { theme };
  const { heading } = data.themes.find(({ number }) => number === theme);
  return { q: heading.map(queryFor).join(" ") };
}

/** Fade all themes but one, or with no theme given, none. */
export function highlightTheme(theme) {
  for (const element of byId("map").querySelectorAll("[data-theme]")) {
    element.classList.toggle("faded", theme !== undefined && element.dataset.theme !== String(theme));
  }
}

/** Put each label as near to its theme as the earlier ones allow. One with no room keeps only its number. */
function placeLabels(labels, points, { width, height }) {
  // Among few points each one matters, so a label also keeps off as many as it can.
  const few = points.doc.length <= FEW_POINTS ? [...points.doc.keys()] : [];
  const nCovered = ({ x, y, w, h }) =>
    few.filter(
      (i) =>
        Math.abs((points.x[i] * width) / MAP_SIZE - x - w / 2) < w / 2 + 6 &&
        Math.abs((points.y[i] * height) / MAP_SIZE - y - h / 2) < h / 2 + 6,
    ).length;
  const taken = [];
  const isFree = (a) =>
    taken.every((b) => a.x > b.x + b.w || b.x > a.x + a.w || a.y > b.y + b.h || b.y > a.y + a.h);
  for (const [i, { element, x, y }] of labels.entries()) {
    let box;
    for (const isBare of width < NARROW && i >= 6 ? [true] : [false, true]) {
      element.classList.toggle("bare", isBare);
      const [w, h] = [element.offsetWidth, element.offsetHeight];
      const [across, down] = isBare ? [1.1, 1.1] : [0.4, 0.6];
      const moves = [0, -1, 1].flatMap((right) =>
        [0, -1, 1, -2, 2].map((steps) => [right * across, steps * down]),
      );
      const boxes = moves.map(([dx, dy]) => ({
        x: Math.max(-8, Math.min(x * width + (dx - 0.5) * w, width - w + 8)),
        y: Math.max(-8, Math.min(y * height + (dy - 0.5) * h, height - h + 8)),
        w,
        h,
      }));
      box = boxes.sort((a, b) => nCovered(a) - nCovered(b)).find(isFree) ?? (isBare && boxes[0]);
      if (box) break;
    }
    taken.push(box);
    element.style.left = `${(100 * (box.x + box.w / 2)) / width}%`;
    element.style.top = `${(100 * (box.y + box.h / 2)) / height}%`;
  }
}

function followPointer(picture, points) {
  const ring = make("span.ring", { hidden: true });
  const tip = make("p.tip", { hidden: true });
  let pointed;
  const nearest = (event) => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    let [best, least] = [undefined, REACH[event.pointerType] ?? REACH.touch];
    for (let i = 0; i < points.doc.length; i++) {
      const across = left + (points.x[i] * width) / MAP_SIZE - event.clientX;
      const distance = Math.hypot(across, top + (points.y[i] * height) / MAP_SIZE - event.clientY);
      if (distance < least) [best, least] = [i, distance];
    }
    return best;
  };
  const point = async (i) => {
    pointed = i;
    picture.classList.toggle("pointing", i !== undefined);
    const card = i !== undefined && (await cardOf(points.doc[i]));
    if (pointed !== i) return;
    ring.hidden = tip.hidden = !card;
    if (!card) return;
    fill(tip, card.title, points.part && `, part ${points.part[i]}`);
    for (const { style } of [ring, tip]) {
      style.setProperty("--x", points.x[i] / MAP_SIZE);
      style.setProperty("--y", points.y[i] / MAP_SIZE);
    }
  };
  picture.onpointermove = (event) => event.pointerType === "mouse" && point(nearest(event));
  picture.onpointerleave = () => point(undefined);
  picture.onclick = async (event) => {
    const i = nearest(event);
    if (i !== undefined) go({ ...addressed(), doc: (await cardOf(points.doc[i])).id }, "adjusted");
  };
  return [ring, tip];
}

export async function showMap() {
  if (!data.map) return;
  byId("map-figure").hidden = false;
  const points = await unpacked(data.map);
  const nPoints = points.doc.length;
  const membersOf = (theme) => [...points.doc.keys()].filter((i) => points.theme[i] === theme);
  const picture = shape("svg", {
    viewBox: `0 0 ${MAP_SIZE} ${MAP_SIZE}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  });
  const labels = [];
  for (const { number: theme, label, heading, centre } of [{ number: 0 }, ...data.themes]) {
    const d = membersOf(theme)
      .map((i) => `M${points.x[i]} ${points.y[i]}h.01`)
      .join("");
    picture.append(shape("path", { d, "data-theme": theme, stroke: themeStyle(theme)["--colour"] }));
    if (!centre) continue;
    const phrase = heading.find((own) => labels.every((other) => other.phrase !== own)) ?? label;
    const element = linkTo(themeView(theme), ".map-label", themeBadge(theme), make("bdi", {}, phrase));
    // The list beside the map has the same links, for the keyboard.
    Object.assign(element, { tabIndex: -1, ariaLabel: label }).dataset.theme = theme;
    labels.push({ element, phrase, x: centre[0], y: centre[1] });
  }
  const map = fill(
    byId("map"),
    picture,
    labels.map(({ element }) => element),
    followPointer(picture, points),
  );
  map.style.setProperty("--point", Math.min(Math.max(3, 200 / Math.sqrt(nPoints)), 13));
  new ResizeObserver(([{ contentRect }]) => placeLabels(labels, points, contentRect)).observe(map);
  const { documents, parts } = data.counts;
  const sample =
    nPoints < (parts ?? documents) && ` It shows ${number(nPoints)} of the ${number(parts ?? documents)}.`;
  fill(
    byId("map-caption"),
    `Each point is a ${parts ? "part" : "document"}, and similar ones lie close together. `,
    `Choose one to open ${parts ? "its document" : "it"}.`,
    sample,
  );
}

// Making elements. Users' text only ever enters the page as text nodes.

export const isPhone = matchMedia("(max-width: 44rem)").matches;
export const byId = (id) => document.getElementById(id);
export const number = new Intl.NumberFormat("en", { maximumFractionDigits: 1 }).format;
export const counted = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const range = (first, end) => Array.from({ length: end - first }, (_, i) => first + i);
export const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);
export const urlOf = (path) => path.split("/").map(encodeURIComponent).join("/");
export const inQuotes = (texts) => texts.map((text) => `“${text}”`).join(", ");

const present = (children) => children.flat(Infinity).filter(Boolean);

/** Replace an element's children. Lists are flattened, and empty children left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of present(children)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** `make("p.soft", { id: "…", style: { "--share": 0.5 } }, child, …)` */
export function make(selector, { style = {}, ...properties }, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  return fill(element, children);
}

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

export function focusOn(element) {
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** A list that shows its first items, with a button for the rest. Paper shows them all. */
export function folded(list, nShown, noun) {
  const rest = [...list.children].slice(nShown);
  if (rest.length < 2) return list;
  for (const item of rest) item.classList.add("folded");
  const button = make("button.more", {}, `Show ${number(rest.length)} more ${noun}`);
  button.onclick = () => {
    for (const item of rest) item.classList.remove("folded");
    (rest[0].querySelector("a") ?? rest[0]).focus({ preventScroll: true });
    button.remove();
  };
  return make("div", {}, list, button);
}

/** Previous and Next, with pages from 1. At either end a button stays, so that it can keep the focus. */
export function pager(page, nPages, turn) {
  const button = (label, to) => {
    const isOff = to < 1 || to > nPages;
    return make(
      "button",
      { name: label, ariaDisabled: String(isOff), onclick: () => isOff || turn(to) },
      label,
    );
  };
  const place = make("span.soft", {}, `Page ${number(page)} of ${number(nPages)}`);
  return nPages > 1 && make("div.pager", {}, button("Previous", page - 1), place, button("Next", page + 1));
}

/** As `fill`, but if a named control had the focus, its successor gets it. */
export function refill(element, ...children) {
  const name = element.contains(document.activeElement) && document.activeElement.name;
  fill(element, children);
  if (name) element.querySelector(`[name="${name}"]`)?.focus({ preventScroll: true });
}

export function cloudPicture(path, about) {
  return make("img.cloud", { loading: "lazy", alt: `Word cloud of ${about}`, src: urlOf(path) });
}

// What is shown is in the address, so that Reload, Back and a copied link all restore it.

import { make } from "./dom.js";

const NAMES = ["q", "theme", "category", "period", "page", "doc"];
const listeners = [];

/** `q`, the filters, `page` and `doc`, each a string or absent. */
export function addressed() {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(NAMES.filter((name) => given.has(name)).map((name) => [name, given.get(name)]));
}

function addressOf(view) {
  const given = NAMES.filter(
    (name) => view[name] !== undefined && (view[name] !== "" || name === "category"),
  );
  return `#${new URLSearchParams(given.map((name) => [name, view[name]]))}`;
}

/** A listener is told how the address came to change: "chosen", "typed", "adjusted" or "restored". */
export const onAddress = (listener) => listeners.push(listener);

export function announce(how) {
  for (const listener of listeners) listener(how);
}

const rememberScroll = () => history.replaceState({ ...history.state, scroll: scrollY }, "");

/** Each step notes how many documents were opened in a row to reach it, so that Close can undo them all. */
export function go(view, how = "chosen") {
  const address = addressOf(view);
  if (how === "typed" && history.state?.isTyped) {
    history.replaceState({ isTyped: true }, "", address);
  } else if (address !== addressOf(addressed())) {
    rememberScroll();
    const nOpened = view.doc === undefined ? 0 : (history.state?.nOpened ?? 0) + 1;
    history.pushState({ nOpened, isTyped: how === "typed" }, "", address);
  }
  announce(how);
}

/** The next thing that is typed is a new step in the history. */
export const endTyping = () => history.replaceState({ ...history.state, isTyped: false }, "");

let isClosing = false;

export function closeDocument() {
  if (isClosing || addressed().doc === undefined) return;
  if (history.state?.nOpened) {
    isClosing = true;
    history.go(-history.state.nOpened);
  } else {
    history.replaceState(history.state, "", addressOf({ ...addressed(), doc: undefined }));
    announce("adjusted");
  }
}

/** A link to a view. It is a real one, so it can be copied or opened in a new tab. */
export function linkTo(view, selector, ...children) {
  const link = make(`a${selector}`, { href: addressOf(view), draggable: false }, children);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // The second click of a double click lands on whatever the first has brought up.
    if (event.detail > 1) return;
    if (view.doc === undefined) go(view);
    else go({ ...addressed(), doc: view.doc }, "adjusted");
  };
  return link;
}

/** The query for a word, phrase or name. */
export function queryFor(text) {
  const plain = text.replace(/["“”„«»*]/g, " ").trim();
  return /^[\p{L}\p{N}\p{M}'’]+$/u.test(plain) ? plain : `"${plain}"`;
}

export const wordLink = (text, filters = {}, ...more) =>
  linkTo({ q: queryFor(text), ...filters }, ".word", make("bdi", {}, text), more);

export const documentLink = ({ id, title }) =>
  linkTo({ ...addressed(), doc: id }, "", make("bdi", {}, title));

history.scrollRestoration = "manual";
addEventListener("pagehide", rememberScroll);
addEventListener("popstate", () => {
  const wasClosing = isClosing;
  isClosing = false;
  if (wasClosing && addressed().doc !== undefined) closeDocument();
  else announce(wasClosing ? "adjusted" : "restored");
});

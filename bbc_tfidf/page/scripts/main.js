// Puts the page together, and keeps it in step with its address.

import { showAbout } from "./about.js";
import { addressed, announce, endTyping, go, onAddress } from "./address.js";
import { showCategories } from "./categories.js";
import { MissingPart } from "./data.js";
import { byId, fill, focusOn, make } from "./dom.js";
import { showMap } from "./map.js";
import { showOverview } from "./overview.js";
import { showReader } from "./reader.js";
import { showResults } from "./results.js";
import { showTrends } from "./trends.js";

const TYPING_PAUSE = 50;
const reportName = document.title;
const queryBox = byId("query");
let latest;
let listed;
let typing;

async function follow(how) {
  const view = addressed();
  const { doc: _, ...listing } = view;
  const isCurrent = () => latest === view;
  const isNewList = JSON.stringify(listing) !== listed;
  latest = view;
  clearTimeout(typing);
  if (how !== "typed") queryBox.value = view.q ?? "";
  byId("results").ariaBusy = "true";
  const [title] = await Promise.all([
    showReader(view, isCurrent),
    isNewList && showResults(listing, isCurrent),
    laidOut,
  ]);
  if (!isCurrent()) return;
  listed = JSON.stringify(listing);
  document.title = [title ?? view.q?.trim(), reportName].filter(Boolean).join(" – ");
  if (how === "restored" && history.state?.scroll !== undefined) scrollTo(0, history.state.scroll);
  else if (how === "chosen" || how === "typed" || (how === "restored" && listed !== "{}"))
    byId("documents").scrollIntoView();
  else if (how === "restored") byId(location.hash.slice(1))?.scrollIntoView();
  if (how === "chosen") focusOn(byId("found"));
  byId("results").ariaBusy = "false";
}

function showSections() {
  const sections = [...document.querySelectorAll("section:not([hidden])")];
  fill(
    byId("sections"),
    sections.map(({ id, dataset }) => make("a", { href: `#${id}` }, dataset.label)),
  );
  // Moving within the page must not take the query out of the address.
  for (const link of document.querySelectorAll("#sections a, #caveats a")) {
    link.onclick = (event) => {
      event.preventDefault();
      const section = byId(link.hash.slice(1));
      if (section === sections[0]) scrollTo(0, 0);
      else section.scrollIntoView();
      focusOn(section.querySelector("h2"));
    };
  }
}

function listenToSearch() {
  const ask = (how) => go({ ...addressed(), q: queryBox.value, page: undefined, doc: undefined }, how);
  queryBox.oninput = () => {
    clearTimeout(typing);
    byId("results").ariaBusy = "true";
    typing = setTimeout(ask, TYPING_PAUSE, "typed");
  };
  byId("search").onsubmit = (event) => {
    event.preventDefault();
    ask("typed");
    endTyping();
    focusOn(byId("found"));
  };
  addEventListener("keydown", (event) => {
    const isTaken =
      event.ctrlKey || event.metaKey || event.target.matches("input, select") || byId("reader").open;
    if (event.key !== "/" || isTaken) return;
    event.preventDefault();
    queryBox.focus();
    queryBox.select();
  });
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof MissingPart)) return;
  event.preventDefault();
  const message = `This page cannot find ${event.reason.message}, so it cannot search or list the documents. It needs the whole report’s folder, unzipped.`;
  fill(byId("trouble"), message).hidden = false;
  fill(byId("found"), message);
  byId("results").ariaBusy = "false";
});

showOverview();
showAbout();
const laidOut = Promise.all([showMap(), showTrends(), showCategories()]);
showSections();
listenToSearch();
onAddress(follow);
announce("restored");

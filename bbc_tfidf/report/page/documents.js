// The list of documents, and the view of one, which has an address so that Back and bookmarks work.

const DOCUMENTS_A_PAGE = 20;
const WORDS_IN_LIST = 10;
const MOST_CHIPS = 12;
const { documents: docs, top: best, nearest } = data;
const detail = byId("detail");
let chosenCategory = -1;

const titleOf = (doc) => docs.title[doc].trim() || docs.id[doc];
const wordAt = (row) => best.words[best.word[row]];
const addressOf = (doc) => `#${new URLSearchParams({ doc: docs.id[doc] })}`;
const cloudOf = (doc) => cloud(docs.usualCloud[doc] ? `clouds/${docs.id[doc]}.png` : docs.otherClouds[doc], titleOf(doc));

function facts(doc) {
  const parts = [data.categories[docs.category[doc]].name, docs.id[doc], counted(docs.length[doc], "word") + " kept"];
  return make("p.soft", {}, parts.filter(Boolean).join(" · "));
}

function nearestTo(doc) {
  const items = rowsOf(nearest, doc).map((row) =>
    make("li.row", {},
      make("a", { href: addressOf(nearest.other[row]), title: docs.id[nearest.other[row]] }, titleOf(nearest.other[row])),
      make("span.number", { title: "Cosine similarity" }, nearest.cosine[row].toFixed(2))));
  return items.length && make("div.nearest", {}, make("h4", {}, "Nearest articles"), make("ol", {}, items));
}

function documentCard(doc, terms) {
  const isHit = (word) => terms.some((term) => matches(fold(word), term));
  const words = rowsOf(best, doc).map(wordAt).filter((word, i) => i < WORDS_IN_LIST || isHit(word));
  const picture = cloudOf(doc);
  return make("article.card.document", {},
    picture && make("a", { href: addressOf(doc), tabIndex: -1 }, picture),
    make("div", {},
      make("h3", {}, make("a", { href: addressOf(doc) }, titleOf(doc))),
      facts(doc),
      make("ul.words", {}, words.map((word) => make(isHit(word) ? "li.hit" : "li", {}, make("span", {}, word))))),
    nearestTo(doc));
}

function showDocuments() {
  const terms = termsOf(byId("query").value);
  const found = search(terms, chosenCategory);
  const all = counted(docs.id.length, "document");
  byId("found").textContent = found.length === docs.id.length ? all : `${number(found.length)} of ${all}`;
  paged(byId("document-list"), byId("document-pager"), found, DOCUMENTS_A_PAGE, (doc) => documentCard(doc, terms));
  if (!found.length) {
    byId("document-list").append(make("p.soft", {}, "No headline, category or top word matches. Full texts are not searched."));
  }
}

function chooseCategory(chosen) {
  chosenCategory = chosen;
  const codes = new Set([-1, ...(data.categories.length <= MOST_CHIPS ? data.categories.keys() : []), chosen]);
  const chip = (code) =>
    make("button", {
      ariaPressed: String(code === chosen),
      onclick() {
        chooseCategory(code);
        byId("chips").querySelector("[aria-pressed=true]").focus();
      },
    }, code < 0 ? "All" : categoryName(code));
  byId("chips").replaceChildren(...(hasCategories ? [...codes].map(chip) : []));
  showDocuments();
}

function jumpToDocuments(query, category) {
  byId("query").value = query;
  chooseCategory(category);
  location.hash = "documents";
  byId("documents").scrollIntoView();
}

function weightsOf(doc) {
  const rows = rowsOf(best, doc);
  if (!rows.length) return make("p.soft", {}, "No words are left in this document.");
  const heaviest = best.weight[rows[0]];
  const line = (row) => {
    const bar = make("div.bar", {}, wordAt(row));
    bar.style.setProperty("--share", `${heaviest > 0 ? (100 * Math.max(best.weight[row], 0)) / heaviest : 0}%`);
    return make("tr", {},
      make("td", {}, bar),
      make("td.number", {}, number(best.count[row])),
      make("td.number", {}, best.weight[row].toPrecision(3)));
  };
  const head = make("tr", {}, ["Top words", "Count", "Weight"].map((label) => make("th", { scope: "col" }, label)));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, rows.map(line)));
}

const addressedDocument = () => docs.id.indexOf(new URLSearchParams(location.hash.slice(1)).get("doc"));

function showAddressed() {
  const doc = addressedDocument();
  if (doc < 0) return detail.close();
  const heading = make("h2", { id: "detail-title", tabIndex: -1 }, titleOf(doc));
  const close = make("button", { onclick: () => detail.close() }, "Close");
  detail.replaceChildren(make("div", {},
    make("div.row", {}, make("div", {}, heading, facts(doc)), close),
    cloudOf(doc),
    make("div.columns", {}, weightsOf(doc), nearestTo(doc))));
  if (!detail.open) detail.showModal();
  heading.focus();
}

detail.addEventListener("click", (event) => {
  if (event.target === detail) detail.close(); // Only the backdrop is the dialog itself.
});
detail.addEventListener("close", () => {
  if (!detail.open && addressedDocument() >= 0) history.replaceState(null, "", "#documents");
});
byId("query").oninput = showDocuments;
addEventListener("hashchange", showAddressed);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input") || detail.open) return;
  event.preventDefault();
  byId("documents").scrollIntoView();
  byId("query").focus();
});
chooseCategory(-1);
showAddressed();

// The corpus at a glance, its categories and its phrases.

const CATEGORIES_A_PAGE = 12;
const COUNTS = {
  documents: ["document", "documents"],
  words: ["word", "words"],
  terms: ["distinct term", "distinct terms"],
  categories: ["category", "categories"],
  exact_duplicates: ["exact copy", "exact copies"],
  skipped: ["file skipped", "files skipped"],
};
const hasCategories = data.categories.some(({ name }) => name);

for (const [key, [one, many]] of Object.entries(COUNTS)) {
  const n = data.counts[key];
  if (n) byId("counts").append(make("div", {}, make("dt", {}, n === 1 ? one : many), make("dd", {}, number(n))));
}
byId("notes").append(...data.notes.map((note) => make("li", {}, note)));
for (const [path, caption] of data.figures) {
  const picture = make("a", { href: url(path) }, make("img", { alt: caption, src: url(path) }));
  byId("figures").append(make("figure.card", {}, picture, make("figcaption", {}, caption)));
}

function categoryCard(code) {
  const { size, cloud: path, words } = data.categories[code];
  const keyWord = ([word, here, elsewhere, g2]) =>
    make("li", {}, make("button", {
      title: `${number(here)} here, ${number(elsewhere)} elsewhere; G² ${number(g2)}`,
      onclick: () => jumpToDocuments(word, code),
    }, word));
  const all = make("button.link", { onclick: () => jumpToDocuments("", code) }, counted(size, "document"));
  return make("article.card", {},
    make("div.row", {}, make("h3", {}, categoryName(code)), all),
    cloud(path, categoryName(code)),
    make("ul.words", {}, words.map(keyWord)));
}

function showCategories() {
  const terms = termsOf(byId("category-query").value);
  const found = [...data.categories.keys()].filter((code) =>
    terms.every((term) => matches(fold(categoryName(code)), term)));
  paged(byId("category-list"), byId("category-pager"), found, CATEGORIES_A_PAGE, categoryCard);
  if (!found.length) byId("category-list").append(make("p.soft", {}, "No category matches."));
}
byId("category-query").hidden = data.categories.length <= CATEGORIES_A_PAGE;
byId("category-query").oninput = showCategories;
showCategories();

for (const [phrase, count, pmi, g2] of data.phrases) {
  const title = `PMI ${number(pmi)}; G² ${number(g2)}`;
  byId("phrase-list").append(make("li.row", { title }, make("span", {}, phrase), make("span.number", {}, number(count))));
}

for (const [id, shown] of [["categories", hasCategories], ["phrases", data.phrases.length]]) {
  byId(id).hidden = document.querySelector(`nav a[href="#${id}"]`).hidden = !shown;
}

// The categories, each with its key words.

import { linkTo, wordLink } from "./address.js";
import { bars } from "./charts.js";
import { data, part } from "./data.js";
import {
  byId,
  cloudPicture,
  counted,
  fill,
  folded,
  isPhone,
  largest,
  make,
  number,
  pager,
  refill,
} from "./dom.js";
import { categoryLabel } from "./groups.js";

const CATEGORIES_A_PAGE = isPhone ? 6 : 12;

function categoryCard({ name, size, cloud, words }, most) {
  const keyWord = ([word, count]) =>
    make("li", {}, wordLink(word, { category: name }, make("span.figure", {}, number(count))));
  const heading = [
    make("bdi.label", {}, categoryLabel(name)),
    make("span.figure", {}, counted(size, "document")),
  ];
  const none = words ? "It has no key words." : "Its key words are in keyness.parquet.";
  return make(
    "article.card",
    { style: { "--share": size / most } },
    make("h3", {}, linkTo({ category: name }, ".line", heading)),
    words?.length ? make("ul.chips", {}, words.map(keyWord)) : make("p.soft", {}, none),
    cloud && make("details", {}, make("summary", {}, "Word cloud"), cloudPicture(cloud, categoryLabel(name))),
  );
}

function mostAlike(nCategories) {
  const { among, pairs } = data.alike;
  const row = ([first, second, mean]) => ({
    label: [
      make("bdi", {}, categoryLabel(first)),
      make("span.soft", {}, " and "),
      make("bdi.second", {}, categoryLabel(second)),
    ],
    figure: mean.toFixed(3),
    value: mean,
  });
  const scope =
    among < nCategories &&
    ` Only the ${among} largest were compared, and the other ${number(nCategories - among)} left out.`;
  return make(
    "div",
    { id: "alike" },
    make("h3", {}, "The categories most alike"),
    make("p.lead", {}, "The mean similarity of their documents, from 0 for no words in common to 1.", scope),
    folded(bars(pairs.map(row), ".in-two"), isPhone ? 3 : 6, "pairs"),
  );
}

export async function showCategories() {
  if (!data.counts.categories) return;
  byId("categories").hidden = false;
  const all = await part("categories");
  const most = largest(all.map(({ size }) => size));
  const input = byId("category-query");
  const size = CATEGORIES_A_PAGE;
  const show = (page = 1) => {
    const typed = input.value.trim().toLowerCase();
    const found = all.filter(({ name }) => categoryLabel(name).toLowerCase().includes(typed));
    const cards = found.slice((page - 1) * size, page * size).map((category) => categoryCard(category, most));
    fill(
      byId("category-list"),
      cards,
      !found.length && make("p.soft", {}, "No category has that in its name."),
    );
    refill(byId("category-pager"), pager(page, Math.ceil(found.length / size), show));
  };
  input.hidden = all.length <= CATEGORIES_A_PAGE;
  input.oninput = () => show();
  show();
  if (data.alike?.pairs.length > 1) byId("categories").append(mostAlike(all.length));
}

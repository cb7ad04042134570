// The data, and the helpers that every section uses. Text only ever enters the page as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
byId("data").remove();

const ARRAYS = { uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array };
for (const table of [data.documents, data.top, data.nearest]) {
  for (const [key, column] of Object.entries(table)) {
    if (column.bytes === undefined) continue;
    const text = atob(column.bytes);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    table[key] = new ARRAYS[column.type](bytes.buffer);
  }
}

const number = new Intl.NumberFormat("en").format;
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const categoryName = (code) => data.categories[code].name || "No category";
const url = (path) => path.split("/").map(encodeURIComponent).join("/");

/** The numbers of a document's rows in `data.top` or `data.nearest`. */
function rowsOf({ starts }, doc) {
  return Array.from({ length: starts[doc + 1] - starts[doc] }, (_, i) => starts[doc] + i);
}

/** `make("p.soft", {title: "…"}, child, …)`. Empty children are left out. */
function make(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function cloud(path, about) {
  return path && make("img.cloud", { loading: "lazy", alt: `Word cloud of ${about}`, src: url(path) });
}

/** Show one page of `items` in `list`, so that the size of the corpus never reaches the browser's layout. */
function paged(list, pager, items, size, render, page = 0) {
  const pages = Math.ceil(items.length / size);
  const turn = (label, to) =>
    make("button", {
      disabled: to < 0 || to >= pages,
      onclick() {
        paged(list, pager, items, size, render, to);
        list.tabIndex = -1;
        list.focus({ preventScroll: true });
        list.closest("section").scrollIntoView();
      },
    }, label);
  list.replaceChildren(...items.slice(page * size, (page + 1) * size).map(render));
  pager.replaceChildren();
  if (pages < 2) return;
  const place = make("span.soft", {}, `Page ${number(page + 1)} of ${number(pages)}`);
  pager.append(turn("Previous", page - 1), place, turn("Next", page + 1));
}

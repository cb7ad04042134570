// What a reader should know about how a query was understood, and why it found nothing.

import { linkTo } from "./address.js";
import { data } from "./data.js";
import { hasTexts } from "./documents.js";
import { counted, inQuotes, make, number } from "./dom.js";
import { spellingsNear } from "./lookup.js";

const MOST_FORMS = 8;
const LIKE_A_FILTER = /(?<![^\s(-])[\p{L}_][\p{L}\p{N}_]{2,}(?=:[^\s/])/gu;

const remark = (...children) => make("p", {}, children);

function otherForms({ loose, quoted }) {
  const keys = [...loose, ...quoted.filter(({ nWords }) => nWords === 1)].flatMap(({ scoring }) => scoring);
  const counts = new Map();
  for (const { form, docs } of keys.flatMap((key) => key.spellings))
    counts.set(form, (counts.get(form) ?? 0) + docs.length);
  for (const { form } of keys) counts.delete(form);
  const forms = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const more = forms.length > MOST_FORMS && ` and ${number(forms.length - MOST_FORMS)} more`;
  return (
    forms.length > 0 && make("p.soft", {}, `Also finds ${forms.slice(0, MOST_FORMS).join(", ")}`, more, ".")
  );
}

async function unknownWord(word, view) {
  const near = await spellingsNear(word);
  const link = (form) =>
    linkTo({ ...view, q: view.q.replace(word, () => form), page: undefined }, ".word", form);
  return remark(
    `“${word}” is not among the words that were counted. `,
    near.length > 0 && make("span.run", {}, "Try ", near.map(link)),
  );
}

export async function remarksOn(request, view) {
  const { loose, quoted, required, excluded, filters, isStrict } = request;
  const rough = [...quoted, ...excluded]
    .filter(({ isRough, scoring }) => isRough && scoring.length)
    .map(({ text }) => text);
  const lacking = quoted
    .filter((run) => !run.isRough && run.nWords > 1 && !required.includes(run))
    .map(({ text }) => text);
  const alone = [...loose, ...quoted.filter((run) => !required.includes(run) || run.isRough)];
  const dropped = [
    ...new Set([...alone, ...excluded.filter((run) => run.isRough)].flatMap((run) => run.dropped)),
  ];
  const unknown = [...new Set(alone.flatMap((run) => run.unknown))];
  const unfit = filters
    .filter(({ counts }) => !counts.some(Boolean))
    .map(({ column, text }) => `${column}:${text}`);
  const { columns } = data.lookup;
  const strangers = loose
    .flatMap(({ text }) => text.match(LIKE_A_FILTER) ?? [])
    .filter((name) => !columns.includes(name.toLowerCase()));
  const why = hasTexts
    ? "Too many texts would have to be read"
    : "Without the texts, only key phrases, names and common pairs are known as phrases, and no word's place";
  return [
    rough.length > 0 && remark(`${why}, so ${inQuotes(rough)} stands for all of its words, in any order.`),
    lacking.length > 0 &&
      remark(
        `No document has the phrase ${inQuotes(lacking)}`,
        !isStrict && ", so its words were searched one by one",
        ".",
      ),
    unfit.length > 0 && remark(`No document fits ${inQuotes(unfit)}.`),
    strangers.length > 0 &&
      remark(`${inQuotes(strangers)} is read as a word, since the columns are ${columns.join(", ")}.`),
    dropped.length > 0 && remark(`Left out as too common to count: ${inQuotes(dropped)}.`),
    await Promise.all(unknown.map((word) => unknownWord(word, view))),
    otherForms(request),
  ];
}

/** When filters leave nothing: which they are, and the way out. */
export function remarkOnFilters(filters, nUnfiltered, view) {
  const named = filters.map(({ name, label }) => `the ${name} “${label}”`).join(" and ");
  const wayOut =
    nUnfiltered > 0 &&
    linkTo(
      { q: view.q },
      ".button",
      `Show ${counted(nUnfiltered, "document")} without ${filters.length > 1 ? "these filters" : "this filter"}`,
    );
  return remark(`Nothing matches within ${named}. `, wayOut);
}

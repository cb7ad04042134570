// Filters in a query, as search/filters.py has them.

import { data, part } from "./data.js";
import { BadQuery } from "./syntax.js";

const NUMBER = /^-?\d*\.?\d+$/;
const DATE = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$/;

/** For each document, 1 if the filter allows it. */
export async function allowedBy(node, query) {
  const [column, typed] = [
    node.column.toLowerCase(),
    node.text.toLowerCase().replace(/^["“”„«»]+|["“”„«»]+$/g, ""),
  ];
  const isRange = typed.includes("..") && typed === node.text.toLowerCase();
  const [low, high] = isRange ? typed.split(/\.\.(.*)/) : [typed, typed];
  const [areNumbers, areDates] = [NUMBER, DATE].map((kind) =>
    [low, high].every((end) => !end || kind.test(end)),
  );
  if ((isRange && !areNumbers && !areDates) || (column === "date" && !areDates))
    throw new BadQuery(query, node, "write dates as 2001, 2001-03 or 2001-03-31, and a range as 1..5");
  const escaped = typed.replace(/\*+$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const words = new RegExp(
    `(?<![\\p{L}\\p{N}])${escaped}${typed.endsWith("*") ? "" : "(?![\\p{L}\\p{N}])"}`,
    "u",
  );
  const fits = (value) => {
    if (!typed || !value) return typed === value;
    if (areNumbers && NUMBER.test(value))
      return +(low || -Infinity) <= +value && +value <= +(high || Infinity);
    if (isRange)
      return areDates && /^\d{4}/.test(value) && low <= value && value.slice(0, high.length) <= high;
    return words.test(value);
  };
  const { codes, values } = await part(`column-${data.lookup.columns.indexOf(column)}`);
  const fitting = values.map((value) => fits(value.toLowerCase()));
  return new Uint8Array(codes.length).map((_, doc) => fitting[codes[doc]]);
}

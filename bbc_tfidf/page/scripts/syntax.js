// From the text of a query to a tree, as search/syntax.py has it.

import { data, part } from "./data.js";

const OPERATORS = ["AND", "OR", "NOT"];
const ENDS_A_RUN = ["AND", "OR", ")", "end"];
const MOST_NESTED = 50;
const QUOTED = String.raw`(?<!\d)["“„«](?<phrase>[^"“”„«»]+)["”“»]`;
const JOINT = new RegExp(
  String.raw`${QUOTED}|(?<![^\s()"”»])(?:AND|OR|NOT)(?![^\s()"“„«])|[()]|(?<!\S)-(?=\()`,
  "gu",
);
// A hyphen that is closed again, as in "-says Blair-", is a dash. So is one before a number or a space.
const ITEM = new RegExp(
  String.raw`(?<minus>(?<!\S)-)?(?:${QUOTED}(?:~(?<near>\d*))?|(?<![^\s(])(?<without>-)?` +
    String.raw`(?<column>${data.lookup.columns.join("|")}):(?<value>["“„«][^"“”„«»]*["”“»]|[^\s()]+))` +
    String.raw`|(?<!\S)-(?<word>[\p{L}*]\S*)(?!\S)(?![^-]*(?<=\S)-(?![\p{L}\p{N}_]))(?<!-)`,
  "giu",
);

export class BadQuery extends Error {
  constructor(query, { at }, reason) {
    const place = [...query.slice(0, at)].length + 1;
    super(`Cannot read the query at character ${place}, “${query.slice(at, at + 30)}”: ${reason}.`);
  }
}

const isUpper = (text) => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

export const leavesOf = (node, isNegated = false) =>
  node.parts?.flatMap((inner) => leavesOf(inner, isNegated !== (node.kind === "NOT"))) ?? [
    Object.assign(node, { isNegated }),
  ];

function* piecesOf(text, joints) {
  let at = 0;
  for (const joint of [...joints, null]) {
    const [first, end] = [at, joint?.index ?? text.length];
    for (const found of [...text.slice(first, end).matchAll(ITEM), null]) {
      const start = found ? first + found.index : end;
      for (const word of text.slice(at, start).matchAll(/\S+/g))
        yield { kind: "words", text: word[0], at: at + word.index };
      if (!found) break;
      const { minus, phrase, near, without, column, value, word } = found.groups;
      const node = {
        kind: value ? "filter" : "phrase",
        text: value ?? phrase ?? word,
        at: start,
        near,
        column,
      };
      yield minus || without || word ? { kind: "NOT", parts: [node] } : node;
      at = start + found[0].length;
    }
    if (joint) yield { kind: joint[0].replace("-", "NOT"), text: joint[0], at: end };
    at = end + joint?.[0].length;
  }
}

/** The `tree` of a query, and whether it `isStrict`. */
export async function parse(text) {
  const joints = [...text.matchAll(JOINT)].filter(({ groups }) => !groups.phrase);
  let rest = [...piecesOf(text, joints)];
  const isShouted = (piece) => piece?.kind === "words" && isUpper(piece.text);
  const isHeadline = isUpper(text) && rest.some((piece, i) => isShouted(piece) && isShouted(rest[i + 1]));
  if (isHeadline || joints.every(([joint]) => "()".includes(joint))) rest = [...piecesOf(text, [])];
  const isPlain = rest.every(({ kind }) => kind === "words") || OPERATORS.includes(text.trim());
  if (isPlain || (await part("headlines")).includes(text.trim())) return { tree: { kind: "words", text } };

  const refuse = (node, reason) => {
    throw new BadQuery(text, node, reason);
  };
  const leaves = rest.flatMap((piece) => leavesOf(piece));
  for (const leaf of leaves)
    if (!/^\d{1,9}$/.test(leaf.near ?? "0")) refuse(leaf, "~ needs a number of words after it, as in ~5");
  const read = [rest[0]];
  const next = () => rest[0]?.kind ?? "end";
  const take = () => read[read.push(rest.shift()) - 1];

  function joined(depth, kind = "OR") {
    const parts = [];
    do parts.push(kind === "OR" ? joined(depth, "AND") : sideBySide(depth));
    while (next() === kind && take());
    return { kind, parts };
  }

  function sideBySide(depth) {
    const parts = [one(depth)];
    while (!ENDS_A_RUN.includes(next())) parts.push(one(depth));
    const words = parts.filter(({ kind }) => kind === "words").map((word) => word.text);
    const kind = parts.some((other) => other.kind === "phrase") ? "hints" : "words";
    return {
      kind: "AND",
      parts: [{ kind, text: words.join(" ") }, ...parts.filter((other) => other.kind !== "words")],
    };
  }

  function one(depth) {
    const before = read.at(-1);
    if (ENDS_A_RUN.includes(next()))
      refuse(before, `${before.text} needs a word ${read[1] ? "after" : "before"} it`);
    const node = take();
    if (depth > MOST_NESTED) refuse(node, `brackets and NOT may go ${MOST_NESTED} deep`);
    if (node.kind === "NOT" && !node.parts) return { kind: "NOT", parts: [one(depth + 1)] };
    if (node.kind !== "(") return node;
    if (data.lookup.columns.some((name) => before.text?.toLowerCase() === `${name}:`))
      refuse(before, "each value needs the column's name before it");
    const inner = joined(depth + 1);
    return take() ? inner : refuse(node, "this bracket is not closed");
  }

  const tree = joined(0);
  if (rest.length) refuse(rest[0], "no bracket is open");
  return { tree, isStrict: leaves.some(({ kind, near }) => !["words", "phrase"].includes(kind) || near) };
}

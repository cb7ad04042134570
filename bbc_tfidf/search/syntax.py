"""From the text of a query to a tree. `page/scripts/syntax.js` does the same."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple, NoReturn

from bbc_tfidf.base.errors import InputError

OPERATORS = ("AND", "OR", "NOT")
MOST_NESTED = 50
MAY_OPERATE = re.compile('[-"“„«:]|AND|OR|NOT')
QUOTED = r"""(?<!\d) ["“„«] (?P<phrase>[^"“”„«»]+) ["”“»]"""
JOINT = re.compile(
    rf"""{QUOTED} | (?<![^\s()"”»]) (?: AND | OR | NOT ) (?![^\s()"“„«]) | [()] | (?<!\S) - (?=\()""",
    re.VERBOSE,
)
# A hyphen that is closed again, as in "-says Blair-", is a dash. So is one before a number or a space.
ITEM = rf"""(?P<minus>(?<!\S)-)? (?: {QUOTED} (?:~(?P<near>[0-9]*))?
      | (?<![^\s(]) (?P<without>-)? (?P<column>(?i:%s)) : (?P<value> ["“„«][^"“”„«»]*["”“»] | [^\s()]+ ) )
      | (?<!\S) - (?P<word>(?:[^\W\d_]|\*)\S*+) (?![^-]*+(?<=\S)-(?!\w)) (?<!-)"""


class Node(NamedTuple):
    kind: str
    """An operator, a bracket, "phrase", "filter", "words", or "hints": words that only add to a score."""
    text: str = ""
    at: int = 0
    parts: tuple["Node", ...] = ()
    near: str | None = None
    column: str = ""


class Query(NamedTuple):
    text: str
    tree: Node | None = None
    """None for plain words."""
    is_strict: bool = False
    """With an operator, a filter or nearness, a query means just what it says, and a hit needs no score."""

    def refuse(self, node: Node, reason: str) -> NoReturn:
        place = self.text[node.at : node.at + 30]
        raise InputError(f"Cannot read the query at character {node.at + 1}, {place!r}: {reason}.")


def leaves(node: Node, is_negated: bool = False) -> Iterator[tuple[Node, bool]]:
    if not node.parts:
        yield node, is_negated
    for part in node.parts:
        yield from leaves(part, is_negated != (node.kind == "NOT"))


def nodes_of(text: str, columns: Collection[str]) -> list[Node]:
    """In the order of the text, or none if it is only words."""
    if not MAY_OPERATE.search(text) or text.strip() in OPERATORS:
        return []
    item = re.compile(ITEM % ("|".join(columns) or "(?!)"), re.VERBOSE)
    joints = [found for found in JOINT.finditer(text) if not found["phrase"]]
    pieces = list(_pieces(text, joints, item))
    is_shouted = [piece.kind == "words" and piece.text.isupper() for piece in pieces]
    is_headline = text.isupper() and any(map(min, is_shouted, is_shouted[1:]))
    if is_headline or all(found[0] in "()" for found in joints):
        pieces = list(_pieces(text, [], item))
    return pieces if any(piece.kind != "words" for piece in pieces) else []


def _pieces(text: str, joints: list[re.Match[str]], item: re.Pattern[str]) -> Iterator[Node]:
    at = 0
    for joint in [*joints, None]:
        first, end = at, joint.start() if joint else len(text)
        for found in [*item.finditer(text[first:end]), None]:
            start = first + found.start() if found else end
            yield from (
                Node("words", word[0], at + word.start()) for word in re.finditer(r"\S+", text[at:start])
            )
            if found:
                at, words = first + found.end(), found["value"] or found["phrase"] or found["word"]
                kind, column = "filter" if found["value"] else "phrase", found["column"] or ""
                node = Node(kind, words, start, (), found["near"], column)
                yield (
                    Node("NOT", parts=(node,))
                    if found["minus"] or found["without"] or found["word"]
                    else node
                )
        if joint:
            yield Node(joint[0].replace("-", "NOT"), joint[0], end)
            at = joint.end()


def parse(text: str, columns: Collection[str], is_title: Callable[[str], bool]) -> Query:
    """A document's title is only words, whatever quotes, dashes and capitals it has.

    >>> [node.kind for node in parse("oil OR gas NOT coal", [], lambda text: False).tree.parts]
    ['AND', 'AND']
    """
    pieces = nodes_of(text, columns)
    if not pieces or is_title(text.strip()):
        return Query(text)
    found = [leaf for piece in pieces for leaf, _ in leaves(piece)]
    query = Query(text, None, any(leaf.kind not in ("words", "phrase") or leaf.near for leaf in found))
    for leaf in found:
        if leaf.near is not None and not 0 < len(leaf.near) < 10:
            query.refuse(leaf, "~ needs a number of words after it, as in ~5")
    rest, read = [Node("end"), *reversed(pieces)], [pieces[0]]

    def take() -> Node:
        read.append(rest.pop())
        return read[-1]

    def joined(depth: int, kind: str = "OR") -> Node:
        parts: list[Node] = []
        while not parts or (rest[-1].kind == kind and take()):
            parts.append(joined(depth, "AND") if kind == "OR" else side_by_side(depth))
        return Node(kind, parts=tuple(parts))

    def side_by_side(depth: int) -> Node:
        parts = [one(depth)]
        while rest[-1].kind not in ("AND", "OR", ")", "end"):
            parts.append(one(depth))
        kind = "hints" if any(part.kind == "phrase" for part in parts) else "words"
        words = Node(kind, " ".join(part.text for part in parts if part.kind == "words"))
        return Node("AND", parts=(words, *(part for part in parts if part.kind != "words")))

    def one(depth: int) -> Node:
        if rest[-1].kind in ("AND", "OR", ")", "end"):
            query.refuse(read[-1], f"{read[-1].text} needs a word {'after' if read[1:] else 'before'} it")
        before, node = read[-1], take()
        if depth > MOST_NESTED:
            query.refuse(node, f"brackets and NOT may go {MOST_NESTED} deep")
        if node.kind == "NOT" and not node.parts:
            return Node("NOT", parts=(one(depth + 1),))
        if node.kind != "(":
            return node
        if before.text.endswith(":") and before.text[:-1].lower() in columns:
            query.refuse(before, "each value needs the column's name before it")
        inner = joined(depth + 1)
        return inner if take().kind == ")" else query.refuse(node, "this bracket is not closed")

    tree = joined(0)
    return query._replace(tree=tree) if take().kind == "end" else query.refuse(read[-1], "no bracket is open")

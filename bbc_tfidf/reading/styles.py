"""What a page's own styles hide, on a desktop's screen. In doubt, text is shown."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from bbc_tfidf.reading.limits import Unreadable

SCREEN_PIXELS = 1280
# Each selector but a lone class or id is tried on every element, and a match costs about twenty trials.
MOST_TRIALS = 100_000_000
DEFAULTS = "@layer { [hidden], dialog:not([open]) {display: none} font[size], table {font-size: medium} }"
ZERO = r"(?:0++\.?0*+|\.0++)[a-z%]*"
# The values by which each property hides text, or helps to.
HIDING = {"display": "none", "content-visibility": "hidden", "mso-hide": "all", "overflow": "hidden|clip"}
HIDING |= {"visibility": "hidden|collapse", "font-size": f"(?:{ZERO}|1px)(?:[ /].*)?", "opacity": ZERO}
SIZES, STRETCHES = ["height", "max-height", "width", "max-width"], ["flex", "min-height", "padding-bottom"]
HIDING |= dict.fromkeys(SIZES, f"{ZERO}|1px") | dict.fromkeys([*STRETCHES, "animation"], f"none|{ZERO}")
SAME = {"font": "font-size", "overflow-y": "overflow", "animation-name": "animation", "flex-grow": "flex"}
AS_THE_PARENT = r"\w+ (?:inherit|unset)|font-size (?:smaller|larger|[\d.]+(?:em|ex|%))"
NAME = r"[.#][\w-]+"

# Whether each property has a hiding value. None leaves it to the parent.
Look = dict[str, bool | None]


class Rule(NamedTuple):
    selector: str
    important: bool
    unlayered: bool
    name: str
    hides: bool | None


def is_gone(look: Look, scripted: bool) -> bool:
    """Whether nothing inside an element shows. What is transparent may be waiting to fade in."""
    clipped = look.get("overflow") and any(map(look.get, SIZES)) and False not in map(look.get, STRETCHES)
    clear = look.get("opacity") and not scripted and look.get("animation") is not False
    return bool(clipped or clear or any(map(look.get, ["display", "content-visibility", "mso-hide"])))


def looks(tree: Any) -> dict[int, Look]:
    """The outcome of the cascade, by each element's `mem_id`."""
    from selectolax.lexbor import SelectolaxError

    sheets = tree.css("style:not(noscript > *):is(:not([type]), [type=''], [type='text/css' i])")
    rules = [rule for node in sheets for rule in _parse(node.text(), node.attrs.get("media") or "")]
    n_nodes, named, trials = len(tree.css("*")) if rules else 0, defaultdict(list), 0
    for node in tree.css("[class], [id]") if rules else []:
        for name in [f"#{node.id}", *(f".{name}" for name in (node.attrs.get("class") or "").split())]:
            named[name].append(node.mem_id)

    # Without a doctype, names match in any case.
    present = set(map(str.lower, named))

    @cache
    def matches(selector: str) -> list[int] | None:
        nonlocal trials
        if selector in named:
            return named[selector]
        # Most of a site's rules are for its other pages.
        if any(
            name.lower() not in present
            for name in re.findall(NAME, re.sub(r"(?s)(?<![\w-])[\w-]*+[\\(\[].*", "", selector))
        ):
            return []
        trials += n_nodes
        with suppress(SelectolaxError):
            return [node.mem_id for node in tree.css(selector)]
        return None

    found = []
    for order, rule in enumerate([*_parse(DEFAULTS, ""), *rules]):
        ids = matches(rule.selector)
        if ids is None and not rule.hides:
            ids = matches(re.sub(r"(?<!\\):[\w-]+(?:\((?:[^()]|\([^()]*\))*\))?", ":is(*)", rule.selector))
        if (trials := trials + 20 * len(ids or [])) > MOST_TRIALS:
            raise Unreadable("over the limit of style rules for a page of its size")
        if ids:
            layer = rule.unlayered != rule.important  # Importance turns the order of layers round.
            found.append(((rule.important, layer, _specificity(rule.selector), order), rule, ids))
    for node in tree.css("[style]"):
        for rule in _parse(node.attrs["style"] or "", "", "*"):
            found.append(((rule.important, True, (10**6,), len(found)), rule, [node.mem_id]))
    outcome: dict[int, Look] = defaultdict(dict)
    for _, rule, ids in sorted(found):
        for mem_id in ids:
            outcome[mem_id][rule.name] = rule.hides
    return outcome


@lru_cache(1024)
def _specificity(selector: str) -> tuple[int, ...]:
    from cssselect2 import SelectorError, compile_selector_list

    with suppress(SelectorError, RecursionError, SyntaxError, NotImplementedError):
        return compile_selector_list(selector)[0].specificity
    return (selector.count("#"), len(re.findall(r"[.:\[]", selector)), 0)


@lru_cache(256)
def _parse(css: str, media: str, selector: str = "") -> list[Rule]:
    """The pages of a site share their sheets, and a page repeats its `style` attributes."""
    import tinycss2

    rules: list[Rule] = []
    with suppress(RecursionError, ValueError):
        items = tinycss2.parse_blocks_contents(css) if selector else tinycss2.parse_stylesheet(css)
        rules += _rules(items, [selector] if selector else [], _holds(media), True)
    return rules


def _rules(items: list[Any], selectors: list[str], holds: bool | None, unlayered: bool) -> Iterator[Rule]:
    from tinycss2 import parse_blocks_contents, serialize

    def written(tokens: list[Any]) -> str:
        return serialize(token for token in tokens if token.type != "comment").strip()

    for item in items if holds is not False else []:
        if item.type == "declaration" and (name := SAME.get(item.lower_name, item.lower_name)) in HIDING:
            value = written(item.value).lower()
            hides = bool(re.fullmatch(HIDING[name], value))
            inherits = not hides and re.fullmatch(AS_THE_PARENT, f"{name} {value}")
            for selector in selectors if value and (holds or not hides) else []:
                yield Rule(selector, item.important, unlayered, name, None if inherits else hides)
        elif item.type == "qualified-rule" and len(outer := f":is({','.join(selectors)})") < 1000:
            parts = [
                list(part) for is_comma, part in groupby(item.prelude, lambda t: t == ",") if not is_comma
            ]
            own = [part for part in map(written, parts) if not re.search("::|:before|:after|:first-l", part)]
            if selectors:
                own = [part.replace("&", outer) if "&" in part else f"{outer} {part}" for part in own]
            yield from _rules(parse_blocks_contents(item.content), own, holds, unlayered)
        elif item.type == "at-rule" and item.content:
            kind = item.lower_at_keyword
            inner = _holds(written(item.prelude)) if kind == "media" else kind == "layer" or None
            inside = parse_blocks_contents(item.content)
            yield from _rules(inside, selectors, inner and holds, unlayered and kind != "layer")


def _holds(media: str) -> bool | None:
    """Whether a media query holds. None if that is not known."""

    def term(text: str) -> bool | None:
        if width := re.fullmatch(r"\((min|max)-(?:device-)?width:(\d+\.?\d*)(px|r?em)\)", text):
            return (float(width[2]) * (1 if width[3] == "px" else 16) <= SCREEN_PIXELS) == (width[1] == "min")
        return {"": True, "all": True, "screen": True, "notprint": True, "print": False}.get(text)

    queries = [
        set(map(term, query.split("and"))) for query in re.sub(r"\s|only", "", media.lower()).split(",")
    ]
    return {True} in queries or (False if all(False in query for query in queries) else None)

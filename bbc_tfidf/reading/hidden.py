"""What Word, PowerPoint and OpenDocument files hold and do not show."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from bbc_tfidf.reading import limits
from bbc_tfidf.reading.package import attribute

# Deleted text, comments, phonetic guides, note numbers, and the second copy that is kept for old programs.
UNSEEN = """del moveFrom rt tabs Fallback fld tracked-changes annotation note-citation ruby-text
    desc binary-data page-number page-count"""
OFF = ("0", "false", "off")
# A kind and a name. The default style of a kind has the name "".
Style = tuple[str, str]
# Whether a style hides its text, or None if it does not say.
Hides = Callable[[Style], bool | None]


def _inherited(styles: dict[Style, tuple[bool | None, str]]) -> Hides:
    """A style that does not say goes by the one that it is based on."""

    @cache
    def hides(style: Style) -> bool | None:
        says, parent = styles.get(style) or styles.get((style[0], ""), (None, ""))
        for _ in range(limits.STYLE_DEPTH):
            if says is not None or not parent:
                break
            says, parent = styles.get((style[0], parent), (None, ""))
        return says

    return hides


def _is_on(switch: Any) -> bool | None:
    return None if switch is None else attribute(switch, "val") not in OFF


def word_styles(root: Any) -> Hides:
    styles = {("document", ""): (_is_on(root.find("{*}docDefaults//{*}vanish")), "")}
    for style in root.iter("{*}style"):
        kind = attribute(style, "type", "paragraph")
        entry = _is_on(style.find("{*}rPr/{*}vanish")), attribute(style.find("{*}basedOn"), "val")
        styles[kind, attribute(style, "styleId")] = entry
        if attribute(style, "default", "0") not in OFF:
            styles[kind, ""] = entry
    return _inherited(styles)


def _is_hidden_by_style(run: Any, hides: Hides) -> bool:
    """In Word, each of a run's styles that differs from the default switches it over."""
    hidden = default = bool(hides(("document", "")))
    for kind, tag in ("character", "r"), ("paragraph", "p"), ("table", "tbl"):
        if (node := run if tag == "r" else next(run.iterancestors("{*}" + tag), None)) is not None:
            # The properties come first, and a search for them would go through all of a long table.
            named = next(iter(node), node).find(f"{{*}}{tag}Style")
            hidden ^= hides((kind, attribute(named, "val"))) is (not default)
    return hidden


def _strip(root: Any, nodes: Iterable[Any]) -> None:
    from lxml import etree

    for node in list(nodes):
        node.clear(keep_tail=True)
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in UNSEEN.split()), with_tail=False)


def strip_microsoft(root: Any, hides: Hides | None) -> None:
    gone = []
    for mark in root.iter("{*}vanish", "{*}del", "{*}hidden", "{*}cellDel", "{*}docPr", "{*}cNvPr"):
        if (parent := mark.getparent()) is None or (owner := parent.getparent()) is None:
            continue
        if mark.tag.endswith("Pr"):
            if mark.get("hidden", "0") not in OFF:
                gone.append(owner if parent.tag.endswith("Pr") else parent)
        elif parent.tag.endswith("Pr") and owner.tag.endswith(("}r", "}tr", "}tc")) and _is_on(mark):
            gone.append(owner)
    shapes = root.iter("{urn:schemas-microsoft-com:vml}*")
    gone += [shape for shape in shapes if "visibility:hidden" in shape.get("style", "").replace(" ", "")]
    if hides:
        runs = (run for run in root.iter("{*}r") if run.find("{*}rPr/{*}vanish") is None)
        gone += [run for run in runs if _is_hidden_by_style(run, hides)]
    _strip(root, gone)


def strip_open_document(root: Any, shared: list[Any]) -> None:
    """`shared` holds the styles that the part has besides its own."""
    styles = {}
    for style in [*shared, *root.iter("{*}style")]:
        said = [attribute(group, "display") or attribute(group, "visibility") for group in style]
        says = next((value in ("none", "hidden") for value in said if value), None)
        styles[attribute(style, "family"), attribute(style, "name")] = (
            says,
            attribute(style, "parent-style-name"),
        )
    if any(says for says, _ in styles.values()):
        hides, hidden = _inherited(styles), set()
        families = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text", "page": "drawing-page"}
        for node in root.iter():
            family, within = families.get(node.tag.rpartition("}")[2]), node.getparent() in hidden
            says = hides((family, attribute(node, "style-name"))) if family else None
            if within:
                node.tail = None
            if within if says is None else says:
                hidden.add(node)
                node.text = None
                if family == "drawing-page":
                    del node[:]
    flagged = root.xpath("//@*[.='none' or .='false' or .='collapse' or .='true']")
    hiding = {("display", "none"), ("display", "false"), ("visibility", "collapse"), ("is-hidden", "true")}
    gone = [flag.getparent() for flag in flagged if (flag.attrname.rpartition("}")[2], flag) in hiding]
    gone = [node for node in gone if not node.tag.endswith("-properties")]
    gone += [p for node in gone if node.tag.endswith("}hidden-paragraph") for p in node.iterancestors("{*}p")]
    _strip(root, gone)

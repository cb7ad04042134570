"""What a mail's headers say: that it is a mail, who its people are, and which thread it is in."""

import hashlib
import re

HEADERS = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){2,}")
BY_A_PROGRAM = re.compile(
    rb"(?im)^(?:(?:message-id|in-reply-to|return-path|mime-version|content-type|newsgroups|x-mailer|x-from):"
    rb"|lines: \d+$)"
)
# The headers that are kept, so that nothing is lost if the file is a memo after all.
KEPT = re.compile(rb"(?i)(?:(?:from|to|b?cc|subject|date(?=.*\d:\d\d)):.*\n(?:[ \t].*\n)*)+\n")
# As Outlook saves a mail as text. People paste such lines above a memo too, and run on without a blank one.
SAVED = re.compile(
    rb"(?i)from:.*\nsent:.*\d:\d\d.*\n"
    rb"(?:(?:to|b?cc|subject|attachments|importance|sensitivity|categories):.*\n(?:[ \t].*\n)*)+\n"
)
# An address just before "<" is only the name that is shown for another.
ADDRESS = re.compile(r"(?<![^\s<>,:\"(\[])[^\s<>,:\"(\[@]++@[\w.-]++(?![\"'\s]*<)")
# "Re:" and "Fwd:" as mail programs write them in many languages, and the tags of lists and gateways.
PREFIXES = re.compile(
    r"(?:(?:re?s?|fwd?|aw|wg|sv|vs|vb|vl|tr|rv|rif|i|enc|antw|doorst|odp|pd|ynt|ilt|отв|ответ|απ|σχετ"
    r"|回复|回覆|答复|转发|轉寄|返信|転送|회신|전달) ?(?:[\[(]\d+[\])])? ?[:：] ?|\[[\w.-]+\]:? ?)*+"
)


def is_mail(head: bytes, has_suffix: bool) -> bool:
    """Whether a file that starts so is a mail, and not a memo. Usenet keeps mails with no suffix."""
    if b":" not in head[:100]:
        return False
    head = head.translate(None, b"\r\0").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if not (block := HEADERS.match(head)):
        return False
    sender = re.search(rb"(?im)^from:.*", block[0])
    if BY_A_PROGRAM.search(block[0]):
        # Servers may put pages of their own headers before the sender's.
        return bool(sender or re.search(rb"(?im)^received: (?:from|by) ", block[0]))
    is_addressed = sender and re.search(rb"\w[@!]\w", sender[0]) and re.search(rb"(?im)^subject:", block[0])
    return bool(SAVED.match(head) or (is_addressed and (not has_suffix or KEPT.match(head))))


def people(written: str) -> list[str]:
    """Each one's address, or name if there is none. `getaddresses` gives nothing if one address is odd.

    >>> people("Lee, Ann <ann@a.org>, bo@b.org (Bo); Day, Cy; undisclosed-recipients:;")
    ['ann@a.org', 'bo@b.org', 'Day, Cy']
    """
    # The archives of mailing lists disguise the sign.
    pieces = re.sub(r"^(\S+) at (?=\S+\.\w)", r"\1@", written).split(";")
    found = (name.strip(" '\"<>") for piece in pieces for name in ADDRESS.findall(piece) or [piece])
    return [name for name in found if name and not name.endswith(":")]


def thread(subject: str, ids: str) -> str | None:
    """The subject is all that a mail is sure to share with its replies. With none, the first id stands in.

    >>> thread("AW: [staff] Re[2]:  Fire drill", "")
    'fire drill'
    """
    first = re.search(r"<[^<>]+>", ids)
    # An id may hold its sender's address.
    stand_in = first and hashlib.sha256(first[0].encode(errors="replace")).hexdigest()[:12]
    return PREFIXES.sub("", " ".join(subject.lower().split()), count=1) or stand_in

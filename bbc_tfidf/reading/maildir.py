"""Maildirs, which keep each mail in a file whose place and name say whether it was read."""

import re

PLACE = re.compile(r"(.*/|)(cur|new|tmp)/([^./][^/]*)")
# Flags follow a colon, or what stands for one on Windows.
FLAGS = r"[:;!_\uf022\uf03a]2,[A-Za-z]*$"
# A mail is named by its time, something unique and its host. Any corpus may have a folder called "new".
MAIL_NAME = re.compile(rf"\d{{9,}}[._][A-Z\d][\w-]*\.(?!txt$|pdf$|docx$)|.*{FLAGS}")
INDEX = re.compile(r"(^|/)(dovecot[.-]|courier(imap|pop)|(maildirfolder|maildirsize|subscriptions)$)")


def maildir_names(names: list[str]) -> dict[str, str | None]:
    """A name for each mail that lasts when it is read or flagged, and None for a file that is no mail.

    >>> maildir_names([".Sent/cur/1.a.md,S=9:2,RS", ".Sent/tmp/2.a.md", "new/3.txt"])
    {'.Sent/cur/1.a.md,S=9:2,RS': 'Sent/1.a.md.eml', '.Sent/tmp/2.a.md': None}
    """
    places = [at for name in names if (at := PLACE.fullmatch(name))]
    maildirs = {at[1] for at in places if at[2] != "tmp" and MAIL_NAME.match(at[3])}
    found: dict[str, str | None] = dict.fromkeys(filter(INDEX.search, names)) if maildirs else {}
    taken = set()
    for at in sorted((at for at in places if at[1] in maildirs), key=lambda at: at[0]):
        folder = re.sub(r"(^|/)\.(?=[^./][^/]*/$)", r"\1", at[1])
        name = folder + re.sub(rf",[A-Z]+=.*|{FLAGS}|\.eml$", "", at[3])
        # A copy made while a mail was moved has it twice.
        name = f"{folder}{at[2]}-{at[3]}" if name in taken else name
        taken.add(name)
        found[at[0]] = None if at[2] == "tmp" else f"{name}.eml"
    return found

"""A sentence can state ratings and Gifts. They count only if no line of the sheet gives them."""

import re

from bot.rules.base.text import label_of, slug
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.lists import add_belonging

_STATED = re.compile(r"\b(?:([A-Za-z]++)[ -])??([A-Za-z]++)(?::| of| is| at)? (\d\d?)\b(?![/%+-])")
_NAME = r"[A-Z][\w'’-]*+(?: (?:of |the |from ){0,2}[A-Z][\w'’-]*+){0,4}"
_KNOWN = re.compile(
    rf"\b([Gg]ifts|[Rr]ites|[Cc]harms|[Ss]pells|[Pp]owers)(?: are| include|:)? "
    rf"({_NAME}(?:(?:,? and|,) {_NAME}){{0,30}})"
)
# These ratings hold only at times, or are someone else's.
_NOT_THEIRS = re.compile(r"(?i)\b(?:crinos|glabro|hispo|in lupus|if|when|while|against|grants?)\b")


def is_worded(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:he|she|they|it|his|her|has|is|are|with)\b", _outside(text)))


def _outside(text: str) -> str:
    return re.sub(r"\([^()]*+\)", "", text)


class Prose:
    def __init__(self, found: Findings) -> None:
        self._found, self._known = found, found.known
        self._ratings: dict[str, int] = {}
        self._powers: list[tuple[str, str]] = []

    def read(self, text: str) -> bool:
        """Say whether the text is prose that states ratings. One number alone may be chance."""
        ratings: dict[str, int] = {}
        for sentence in re.split(r"(?<=[.!?]) ", text):
            if _NOT_THEIRS.search(sentence):
                continue
            for first, last, number in _STATED.findall(sentence):
                numbers = self._known.numbers
                name = numbers.get(slug(first + last)) or (
                    len(last) > 3 and numbers.get(slug(last))
                )
                if name:
                    ratings.setdefault(name, int(number))
            for heading, names in _KNOWN.findall(sentence):
                self._powers += ((heading, each) for each in re.split(r",? and |, ", names))
        if len(ratings) > 1:
            self._ratings = ratings | self._ratings
        return len(ratings) > 1

    def finish(self) -> None:
        found = self._found
        new = {name: n for name, n in self._ratings.items() if name not in found.values}
        found.values.update(new)
        taken = [f"{label_of(name)} {n}" for name, n in new.items()]
        listed = {each.kind for each in found.values.get("powers", ())}
        for heading, name in self._powers if self._ratings else ():
            listing = self._known.listings.get(slug(heading))
            if listing and listing.kind not in listed:
                add_belonging(found, listing, {"name": name, "kind": listing.kind}, name)
                taken.append(name)
        if taken:
            found.remark(f"Took these from sentences: {', '.join(taken)}.")

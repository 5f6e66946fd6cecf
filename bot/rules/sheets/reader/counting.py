"""Some games list a word for each point, as in `Social (3): Charming x2, Elegant`."""

import re

from bot.rules.base.text import label_of, quoted
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.lines import is_a_sentence
from bot.rules.sheets.reader.ratings import items_in

_LINE = re.compile(r"(?i)([a-z]++)(?: traits)?:? ?(?:[(\[]?(\d\d?)[)\]]?)?[ :\t–—-]++([^\W\d].*)")
_ADJECTIVE = re.compile(r"[^\W\d][^\d(]{1,30}?(?: ?\(?[x×] ?(\d)\)?)?")


def count_words(found: Findings, text: str) -> bool:
    line = _LINE.fullmatch(text)
    if not line or (name := line[1].lower()) not in found.known.dialect.counted:
        return False
    items = items_in(line[3])
    words = [*map(_ADJECTIVE.fullmatch, items)]
    if not all(words) or is_a_sentence(items[0]) or not (items[1:] or ":" in text):
        return False
    total = int(line[2] or sum(int(word[1] or 1) for word in words if word))
    if found.set(name, total, text):
        if not line[2]:
            found.remark(f"Counted {quoted(line[3])} as {total} {label_of(name)}.")
        found.keep(text)
    return True

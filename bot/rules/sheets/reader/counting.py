"""Some games list a word for each point, as in `Social (3): Charming x2, Elegant`."""

import re
from collections.abc import Sequence

from bot.rules.base.text import label_of, quoted, slug
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.lines import Line, is_a_sentence
from bot.rules.sheets.reader.ratings import items_in, names_first, ratings_in
from bot.rules.sheets.reader.vocabulary import TRAIT_HEADINGS, Vocabulary

_LINE = re.compile(r"(?i)([a-z]++)(?: traits)?:? ?(?:[(\[]?(\d\d?)[)\]]?)?[ :\t–—-]++([^\W\d].*)")
_ADJECTIVE = re.compile(r"[^\W\d][^\d(]{1,30}?(?: ?\(?[x×] ?(\d)\)?)?")


def counted_columns(lines: Sequence[Line], place: int, known: Vocabulary) -> tuple[list[str], int]:
    """The words under a row of totals only describe them, so they are no traits of their own."""
    header = lines[place].text
    if not known.dialect.counted or "\t" not in header:
        return [], 0
    totals = [r for cell in items_in(names_first(header)) for r in ratings_in(cell)[0]]
    if not totals or any(r.name.split()[0].lower() not in known.dialect.counted for r in totals):
        return [], 0
    rows = []
    for line in lines[place + 1 : place + 31]:
        cells = items_in(line.text)
        if not cells or ":" in line.text or not all(map(_ADJECTIVE.fullmatch, cells)):
            break
        if known.is_a_label(cells[0]) or slug(cells[0]) in TRAIT_HEADINGS:
            break
        rows.append(", ".join(cells))
    if not rows or "\t" not in lines[place + 1].text:
        return [], 0
    return [header, f"Notes: {', '.join(rows)}"], len(rows) + 1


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

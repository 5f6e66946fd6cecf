"""A printed line runs on to the next, even in the middle of a name."""

import re
from collections.abc import Sequence

from bot.rules.sheets.reader.lines import Line
from bot.rules.sheets.reader.vocabulary import Vocabulary


def unwrapped(lines: Sequence[Line], known: Vocabulary) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        last = joined[-1].text if joined else ""
        if (
            40 < len(last) < 1_000
            and line.text
            and not line.heading
            and _runs_on(last, line, known)
        ):
            joined[-1] = Line(f"{last} {line.text}")
        else:
            joined.append(line)
    return joined


def _runs_on(last: str, line: Line, known: Vocabulary) -> bool:
    text = line.text
    if re.search(r"\d, [^\W\d][^\d,]{2,25}$", last[-40:]) and re.match(r"\d\d?(?:$|,| \()", text):
        return True  # A rating was parted from its name.
    if len(last) <= 50 or not last[0].isupper() or "\t" in last:
        return False
    is_new = ":" in text or known.is_a_label(text.partition(" ")[0])
    if known.listing(last.partition(":")[0]):
        goes_on = re.match(r"[a-z]|[^\d,]*+,", text) or re.search(r" (of|the|and)$", last[-5:])
        return bool("," in last and last[-1].isalpha() and goes_on and not is_new)
    is_prose = len(re.findall(r"\b[a-z]{2,}+\b", last)) > 4 and last[-1] not in '.!?:"”)'
    return (
        is_prose
        and (last[-1] == "," or text[0].islower())
        and not known.is_a_label(text.partition(":")[0])
        and (is_new or last[-1] == "," or not re.fullmatch(r"[\w -]{2,20} \d+", text))
    )

"""This finds the lines of a stat block, and the ratings in them, whatever its game."""

import re
from collections.abc import Iterator

from bot.rules.base.errors import check_size
from bot.rules.base.text import slug, tidy

LONGEST_BLOCK, LONGEST_LINE, MOST_LINES = 40_000, 2_500, 1_000

_FULL, _EMPTY = "●•⬤⚫■◆★*", "○◯⚪◦□◇☆"
# In these patterns, `*+` and `++` never give back what they took, which keeps a search linear.
RATING = re.compile(
    rf"""(?<!\w)(?!d\d)(?P<name>[^\W\d_](?:[^\W\d]|[ '’&-]){{0,49}}?)(?![ '’&-]?[^\W\d_])
    (?:\.?\ ?\((?P<before>[^()]*+)\)|(?<![_ ]))[\s:=.…_|]*+(?:[-–—]\s+)?
    (?:(?P<number>(?<![^\W\d]-)(?!00)-?\d{{1,9}})(?:\ ?/\ ?(?P<of>\d{{1,4}}))?
        (?![\d'’"%]|[.,]\d|[^\W\d]\w)
      |(?P<dots>[{_FULL}{_EMPTY}](?:\ ?[{_FULL}{_EMPTY}])*)(?:\ (?P<repeated>\d+)\b)?
      |[(\[](?P<bracketed>\d{{1,2}})[)\]])
    (?P<after>(?:\ ?[(\[][^()\[\]]*[)\]])*)""",
    re.VERBOSE,
)
_EMPHASIS = re.compile(r"(\*{1,3}|__)(?=\w)(.{1,80}?)(?<=[\w:)])\1|`|\[/?[A-Za-z]+(?:=[^][]*)?]")
_DOTS = rf"[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}])*"
_LETTERS_FOR_DOTS = re.compile(r"(?<=[:\w] )(?:(X+)[Oo0]*|(O+)o+)(?=$|[,;]| \w)")
_LEADING = re.compile(r"^(?:[\s#>|=–—-]|[•*·] )+")
LABELLED = re.compile(r"([^\W\d_][\w '’-]{0,30}?) ?: ?(.*)")
WHOLE_LINE = ("notes", "scars")
# Only another game's characters have these labels.
_OTHER_GAMES = {
    "Vampire": ("clan", "generation", "disciplines", "bloodpool", "hunger"),
    "Mage": ("arete", "spheres", "quintessence"),
    "Changeling": ("glamour", "banality", "kith"),
    "Dungeons & Dragons": ("constitution", "armorclass", "proficiencybonus"),
}


def lines_of(text: str) -> list[str]:
    """Tidy each line. A rating under its name, as on a printed sheet, is moved beside it."""
    lines: list[str] = []
    for line in _tidy_lines(text):
        under_a_name = lines and re.fullmatch(r"[^\W\d_][^\W\d]*(?:[ -][^\W\d]+)?:?", lines[-1])
        if under_a_name and re.fullmatch(rf"{_DOTS}|\d\d?", line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _tidy_lines(text: str) -> Iterator[str]:
    check_size("A stat block", len(text), LONGEST_BLOCK)
    check_size("A stat block", len(text.splitlines()), MOST_LINES, "lines")
    for number, raw in enumerate(text.splitlines(), 1):
        check_size(f"Line {number}", len(raw), LONGEST_LINE)
        line = tidy(raw.replace("−", "-").replace("\uff1a", ":").replace("\ufe0f", ""))
        head, _, rest = line.partition(": ")
        # What follows a plain label may be the user's own words, asterisks and all.
        verbatim = slug(head) in WHOLE_LINE or " | " in rest
        if not verbatim or "*" in head:
            line = _EMPHASIS.sub(r"\2", line)
        if not verbatim and not re.match(r"(?i)(\w+ )?name:", line):
            line = _LETTERS_FOR_DOTS.sub(lambda marks: "●" * len(marks[1] or marks[2]), line)
        yield _LEADING.sub("", line).rstrip(" |=")


def system_named_in(text: str) -> str:
    labelled = filter(None, map(LABELLED.fullmatch, lines_of(text)))
    return next((each[2] for each in labelled if slug(each[1]) == "system"), "")


def other_game_in(text: str) -> str | None:
    """Name a game only if two of its labels appear, since one could be a custom trait."""
    check_size("A stat block", len(text), LONGEST_BLOCK)
    label = rf"(?<![^\W\d_])([^\W\d_]++(?: [^\W\d_]++)?)\W{{0,3}}?[:\d{_FULL}]"
    labels = set(map(slug, re.findall(label, text)))
    return next((g for g, own in _OTHER_GAMES.items() if len(labels.intersection(own)) > 1), None)


def value_of(rating: re.Match[str]) -> int:
    if rating["dots"]:
        return sum(dot in _FULL for dot in rating["dots"])
    return int(rating["number"] or rating["bracketed"])


def items_in(text: str) -> list[str]:
    """Split the text at each comma, or similar mark, that is outside brackets."""
    return [each.strip() for each in re.findall(r"(?:\([^()]*\)|[^,;|·])+", text) if each.strip()]


def read_rating(text: str) -> tuple[int, str] | None:
    """Read a value such as `4 (Lithe)` or `●●●○○` as its number and its specialty."""
    rating = RATING.fullmatch(f"x {tidy(text)}")
    if not rating or rating["name"] != "x" or not (rating["dots"] or rating["after"]):
        return None
    return value_of(rating), rating["after"].strip(" ()[]")


def names_first(line: str) -> str:
    """Turn a line such as `4 Brawl ●● Melee` into `Brawl 4, Melee ●●`."""
    if not (re.match(rf"[\d{_FULL}{_EMPTY}]", line) and line[-1].isalpha()):
        return line
    all_dots = rf"(?<![{_FULL}{_EMPTY}])(?<![{_FULL}{_EMPTY}] ){_DOTS}"
    return re.sub(rf"({all_dots}|\b\d\d?\b) ?([^\W\d_](?:[^\W\d]|[ '’-])*)", r"\2 \1, ", line)

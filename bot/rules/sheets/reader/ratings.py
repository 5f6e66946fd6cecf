"""A rating is a name with a number or dots, as in `Dexterity: 4 (Lithe)` or `Brawl ●●●○○`."""

import re
from typing import NamedTuple

from bot.rules.base.text import tidy

FULL, EMPTY = "●•⬤⚫■☒◆★*", "○◯⚪◦□☐◇☆"
DOTS = rf"[{FULL}{EMPTY}](?:[ ]?[{FULL}{EMPTY}])*+"
# It is only ever matched at one place, and never searched for, which keeps reading linear.
_RATING = re.compile(
    rf"""(?P<name>[^\W\d_]++(?:(?:[ '’_-]|\ ?[&/]\ ?|\.\ )(?![xX×]\ ?\d)[^\W\d_]++){{0,5}}+)\.?
    (?:\ ?\((?P<before>[^()]*?[^\W\d]{{2}}[^()]*+)\))?[\s:=.…_]*+(?:[-–—]\s+)?
    (?:[Rr]ank\ (?=\d++$))?
    (?:(?:[xX×]\ ?)?(?P<number>(?<![^\W\d]-)(?!00)[-+]?\d{{1,3}}(?:,\d{{3}})++
          |(?<![^\W\d]-)(?!00)[-+]?\d{{1,9}}+)
        (?:\ ?(?:/|of)\ ?(?P<of>\d{{1,4}}+))?
        (?:%|\ (?:dots?|unspent)\b|\ {DOTS})?(?![\w'’"]|[.:-]\d)
      |(?P<dots>{DOTS})(?:\ \d++\b(?!\ ?/\ ?\d)|\ \(\d++\))?
      |[(\[](?P<bracketed>[+]?\d{{1,3}})%?[)\]])
    (?P<after>(?:\ ?[(\[][^()\[\]]*+[)\]])*+)(?:\ ?(?:/|&|and\b|\.(?=\ |$)))?\ ?""",
    re.VERBOSE,
)


class Rating(NamedTuple):
    text: str
    name: str
    value: int
    of: int | None  # This is the number after a slash.
    before: str  # This stood in brackets between the name and the value.
    after: tuple[str, ...]
    dots: str
    signed: bool


def ratings_in(cell: str) -> tuple[list[Rating], str]:
    """Read the ratings that the text begins with, and return them with the rest of it."""
    ratings, place = [], 0
    while found := _RATING.match(cell, place):
        number, dots = found["number"] or found["bracketed"] or "", found["dots"] or ""
        rating = Rating(
            text=found[0].strip(),
            name=found["name"].replace("_", " "),
            value=int(number.replace(",", "")) if number else sum(dot in FULL for dot in dots),
            of=int(found["of"]) if found["of"] else None,
            before=(found["before"] or "").strip(),
            after=tuple(map(str.strip, re.findall(r"[(\[]([^()\[\]]+)", found["after"]))),
            dots=dots.replace(" ", ""),
            signed=number.startswith(("+", "-")),
        )
        ratings.append(rating)
        place = found.end()
    return ratings, cell[place:]


def read_rating(text: str) -> tuple[int, str] | None:
    """Read a value such as `4 (Lithe)` or `●●●○○` as its number and its specialty."""
    ratings, rest = ratings_in(f"x: {tidy(text)}")
    if rest or len(ratings) != 1 or not (ratings[0].dots or ratings[0].after):
        return None
    return ratings[0].value, ", ".join(ratings[0].after)


def items_in(text: str, marks: str = ",;|·\t") -> list[str]:
    """Split the text at each of the marks that is outside brackets and not inside a number."""
    inside = r"\([^()]*+\)|\[[^][]*+\]|(?<=\d),(?=\d{3}\b)"
    return [
        item for each in re.findall(rf"(?:{inside}|[^{marks}])++", text) if (item := each.strip())
    ]


_RESPELLINGS = (
    (r"(?i)\b(\d\d?) perm\w*+ ?[,/] ?(\d\d?) (?:temp\w*+|current)", r"\1 (\2 temporary)"),
    (
        r"(?i)(?<=: )(?:perm\w*+|max):? (\d\d?) ?[,/;] ?(?:temp\w*+|current):? (\d\d?)",
        r"\1 (\2 temporary)",
    ),
    (r"(?i)\(perm\w*+ ?/ ?temp\w*+\):? (\d\d?) ?/ ?(\d\d?)", r"\1 (\2 temporary)"),
    (r"(?i)\((?:temp\w*+|current) ?/ ?(?:perm|max)\w*+\):? (\d\d?) ?/ ?(\d\d?)", r"\2 (\1 now)"),
    (r"(?<=[ :])(\d)/((?:\d\d?/){3}\d\d?)\b", r"\1 (\2)"),  # These are the other forms.
)


def respelled(text: str) -> str:
    """Write a rating that has several figures as its lasting one, with the rest in brackets."""
    for pattern, plainly in _RESPELLINGS:
        text = re.sub(pattern, plainly, text)
    return text


def names_first(text: str) -> str:
    """Turn text such as `4 Brawl ●● Melee` into `Brawl 4, Melee ●●`, and so too `3: Law, Drive`."""
    if shared := re.fullmatch(
        rf"(?i)(?:at )?({DOTS}|\d)(?: dots?)?(?: ?:| [-–—]) ([^\d●•]++)", text
    ):
        named = (re.fullmatch(r"([^(]*+)(.*)", each) for each in items_in(shared[2]))
        return ", ".join(
            f"{each[1].strip()} {shared[1]} {each[2]}".strip() for each in named if each
        )
    pair = re.compile(rf"({DOTS}|\d\d?\b) ?([^\W\d_](?:[^\W\d]|[ '’-])*+)[,;/\t ]*+")
    turned, place = [], 0
    while found := pair.match(text, place):
        turned.append(f"{found[2].strip().removesuffix(' and')} {found[1]}")
        place = found.end()
    return ", ".join(turned) if turned and text[place:] in ("", ".") else text

"""A table's header can say what each column of a rating holds."""

import re
from collections.abc import Sequence

from bot.rules.base.text import slug
from bot.rules.sheets.reader.lines import Line
from bot.rules.sheets.reader.ratings import DOTS, ratings_in
from bot.rules.sheets.reader.vocabulary import TRAIT_HEADINGS, Vocabulary

VALUE = re.compile(rf"(?:[-+]?\d++(?: ?/ ?\d++)?%?|{DOTS})(?: ?\([^()]*+\))?")
_ROLES = {
    "name": "trait attribute ability skill stat field pool background characteristic tracker",
    "chance": "% chance percent",
    "value": "rating value dots score perm permanent max maximum rank level total",
    "now": "temp temporary current now left",
    "aside": "specialty speciality specialties spec",
}
_ROLE = {word: role for role, words in _ROLES.items() for word in words.split()}


def by_roles(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Return a line for the header and for each row that fits it, or none if it is no header."""
    roles = [_ROLE.get(slug(each) or each, "") for each in header]
    if slug(header[0]) in TRAIT_HEADINGS:
        roles[0] = "name"
    if not all(roles) or roles.count("name") > 1 or "name" in roles[1:]:
        return []
    made = ["Traits:" if roles[0] == "name" else ""]
    roles = [each for each in roles if each != "name"]
    for name, *cells in rows:
        row = dict(zip(roles, cells, strict=False))
        value = row.get("chance") or row.get("value") or row.get("now", "")
        if len(cells) > len(roles) or ("now" in roles and not VALUE.fullmatch(value)):
            break
        if not VALUE.fullmatch(value):
            made.append("\t".join([name, *cells]))
            continue
        others = [
            f"(current {cell})" if role == "now" else f"({cell})"
            for role, cell in row.items()
            if role == "aside" or (role == "now" and len(row) > 1)
        ]
        if "chance" in row and "value" in row:
            others.append(f"(rank {row['value']})")
        made.append(" ".join([f"{name}: {value}", *others]))
    return made


def beside_a_list(lines: Sequence[Line], place: int, known: Vocabulary) -> tuple[list[str], int]:
    """Text from a printed sheet has `Backgrounds Gifts` over rows such as `Allies ●● Ire`."""
    first, *others = lines[place].text.split()
    if slug(first) not in TRAIT_HEADINGS or len(set(others)) != 1 or not known.listing(others[0]):
        return [], 0
    rated, listed = [], []
    for line in lines[place + 1 : place + 31]:
        ratings, rest = ratings_in(line.text)
        if not ratings or slug(ratings[0].name) in known.resources:
            break
        rated += [each.text for each in ratings]
        listed.append(rest)
    made = [f"{first}:", ", ".join(rated), f"{others[0]}:", *filter(None, listed)]
    return (made, len(listed) + 1) if listed else ([], 0)

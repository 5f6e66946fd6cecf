"""What follows the name of a power or a weapon is read as its level, cost, damage or note."""

import re
from typing import Any

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, quoted, slug
from bot.rules.sheets.belongings import Listing, PowerKind
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.ratings import DOTS, FULL, items_in

_NAME_ENDS = re.compile(
    rf" ?[(\[:|\t]| [-–—] |[–—]| ?[{FULL}]| [-+]?\d\d?(?: ?pts?\.?)?(?=$| [(–-])"
)
_LEVEL = re.compile(
    rf"(?i)(?:(?:level|lvl|lv|rank|score|rating|dots|points|l)[:.]? ?)?([-+]?\d|{DOTS})"
    r"(?:[ -]?(?:pts?|points?|dots?)\.?)?(?: (merit|flaw))?"
)
_COST = re.compile(
    r"(?i)(?:costs?:? |spend )?([1-9]\d?|one |two |three |a )?+ ?([^\W\d][^\d.]*+)\.?"
)
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3}
_DAMAGE = re.compile(
    r"(?i)(?:(?:damage|dmg):? ?)?(?:(str|strength)\b(?: ?\+ ?(\d\d?))?|\+(\d\d?)"
    r"|(?:damage|dmg):? ?(\d\d?)|(\d\d?) (?:dice|damage))(?: damage)?"
)
_HARM = {"a": "aggravated", "agg": "aggravated", "l": "lethal", "b": "bashing"}
_HARM |= {word: word for word in _HARM.values()}


def split_entry(text: str) -> tuple[str, list[str]]:
    """Return an entry's name, and each bracket, figure or description that follows it."""
    if not (end := _NAME_ENDS.search(text, 1)):
        return text.removesuffix("."), []
    details, rest = [], text[end.start() :].strip(" :–—")
    while lead := re.match(rf"\(([^()]*+)\)|\[([^][]*+)\]|({DOTS}|[-+]?\d\d?(?=$| [(–-]))", rest):
        details.append(lead[1] or lead[2] or lead[3] or "")
        rest = rest[lead.end() :].strip(" :–—")
        if len(details) > 4:
            break
    details += re.split(r"(?:^| )\| |\t", rest.removeprefix("- "))
    return text[: end.start()].strip(), [each for each in details if each.strip(" .")]


def figures_from(
    found: Findings, listing: Listing, name: str, details: list[str], *, mixed: bool
) -> dict[str, Any]:
    given: dict[str, Any] = {"name": name} | ({"kind": listing.kind} if listing.kind else {})
    read = _power_figure if listing.kind else _weapon_figure
    notes = []
    for detail in details:
        parts = items_in(detail if listing.kind else re.sub(r"[()]", ",", detail), ",;")
        unread = [part for part in parts if not read(found, part, given)]
        key, colon, value = detail.partition(": ")
        plain = key.islower() and key in listing.model.model_fields.keys() - {"name", "level"}
        if unread and colon and plain and _is_worded(found, key, value):
            given[key] = value
        elif unread:
            whole = len(unread) == len(parts) or len(detail.split()) > 5
            notes.append(detail.removeprefix("note: ") if whole else ", ".join(unread))
    if mixed and given["kind"] == listing.kind and "merit" not in fold(" ".join(details)):
        found.remark(f"Took {quoted(name)} as one of the {PowerKind(listing.kind).heading}.")
    if not listing.kind and "damage" in given and "ability" not in given:
        _guess_ability(found, listing, given)
    given.pop("strength", None)
    return given | ({"note": "; ".join(notes)} if notes else {})


def _is_worded(found: Findings, figure: str, text: str) -> bool:
    """A power's pool, cost and effect have a wording of their own, so prose is only a note."""
    if figure in ("pool", "cost"):
        names = (slug(each.strip(" 0123456789")) for each in text.split("+"))
        known = found.known.costs if figure == "cost" else found.known.numbers
        return all(name in known for name in names)
    if figure == "effect":
        return bool(re.match(r"[-+]\d|heal \d|ignore wounds", text))
    return figure not in ("damage", "note")


def _power_figure(found: Findings, text: str, given: dict[str, Any]) -> bool:
    if fold(text) in ("merit", "flaw"):
        given["kind"] = fold(text)
        return True
    if level := _LEVEL.fullmatch(text):
        value = (
            sum(dot in FULL for dot in level[1]) if not level[1][-1].isdigit() else int(level[1])
        )
        if level[2] or (value < 0 and given["kind"] in (PowerKind.MERIT, PowerKind.ADVANTAGE)):
            given["kind"] = fold(level[2] or PowerKind.FLAW)
        return bool(given.setdefault("level", abs(value)) == abs(value))
    costs = [_cost_in(found, each) for each in re.split(r" ?\+ ?| and ", text)]
    if all(costs):
        given["cost"] = " + ".join(filter(None, (given.get("cost"), *costs)))
    return all(costs)


def _cost_in(found: Findings, text: str) -> str | None:
    if not (cost := _COST.fullmatch(text)) or not cost[1]:
        return None
    pools = {slug(each): each for each in found.values.get("own_pools", ())}
    pools |= {"".join(w[0] for w in fold(each).split()): each for each in pools.values()}
    pools |= found.known.costs
    typed, count = slug(cost[2]), fold(cost[1]).strip()
    paid_in = pools.get(typed) or pools.get(re.sub("(?:points?|s)$", "", typed))
    return paid_in and f"{_COUNTS.get(count, count)} {paid_in}"


def _weapon_figure(_: Findings, text: str, given: dict[str, Any]) -> bool:
    plain = fold(text)
    damage = _DAMAGE.match(plain)
    harm = plain[damage.end() :].strip(" /") if damage else plain.removeprefix("type: ")
    if damage and (not harm or harm in _HARM):
        given["damage"] = int(next(filter(None, damage.groups()[1:]), 0))
        if damage[1]:
            given["strength"] = True
    if harm in _HARM:
        given["kind"] = _HARM[harm]
    elif figure := re.fullmatch(r"(diff|difficulty|soak|rating)[:.]? ?\+?(\d\d?)", plain):
        given["difficulty" if figure[1].startswith("diff") else "soak"] = int(figure[2])
    elif plain == "silver":
        given["silver"] = True
    else:
        return bool(damage and not harm)
    return True


def _guess_ability(found: Findings, listing: Listing, given: dict[str, Any]) -> None:
    by_strength = given.pop("strength", False)
    try:
        listing.model.made(given)
    except Refusal:
        natural = re.search(r"\b(?:claw|bite|fang|talon|punch|kick)s?$", fold(given["name"]))
        given["ability"] = "brawl" if natural else "melee" if by_strength else None
        if given["ability"]:
            found.remark(f"Took {quoted(given['name'])} as a {given['ability'].title()} weapon.")

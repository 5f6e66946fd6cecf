"""A power's wording is read into a plan. The names in it are checked against a sheet later."""

import re
from collections.abc import Callable
from typing import Any

from bot.rules.base.errors import Refusal, validated
from bot.rules.base.spans import Span
from bot.rules.base.text import fold, quoted, series
from bot.rules.sheets.clauses import clauses_in, read_amount, read_clause, sized
from bot.rules.sheets.plans import Clause, Difficulty, Duration, Plan

_SPANS = {span.word: span for span in Span} | {"turn": Span.ROUND, "day": Span.NIGHT}
_LONGER = series(span.word for span in Span if span > Span.ROUND)
_SUM = re.compile(r"(?:^| ?(\+| -|-(?= ?\d)) ?)(\d{1,2}|[^\W\d][\w' ]*?(?:-\w{2,})?)(?= ?[+-]|$)")


def plan_of(
    *, cost: str, difficulty: str, resist: str, effect: str, lasts: str, limit: str
) -> Plan:
    """Wording that is not understood is left out, and the plan's `faults` say why."""
    values: dict[str, Any] = {}
    clauses: list[Clause] = []
    faults = []

    def attempt(read: Callable[[str], Any], text: str) -> Any:
        try:
            return read(fold(text)) if text else None
        except Refusal as refusal:
            faults.append(refusal.message)
            return None

    for read, text in ((_cost, cost), (_resistance, resist), (_limit, limit)):
        values |= attempt(read, text) or {}
    duration = attempt(read_duration, lasts) or Duration()
    for text in attempt(clauses_in, effect) or ():
        if clause := attempt(read_clause, text):
            clauses.append(clause.replace(always=clause.always or duration.always))
    values |= {"difficulty": attempt(_difficulty, difficulty), "lasts": duration}
    return validated(Plan, values | {"clauses": clauses, "faults": faults})


def _cost(text: str) -> dict[str, Any]:
    pieces = [*filter(None, map(str.strip, re.split(r"[+,&]| and ", text)))]
    cost: dict[str, int] = {}
    for piece in pieces:
        if piece != "one use" and (found := re.fullmatch(r"([1-9]\d{0,2})? ?(.+)", piece)):
            cost[found[2]] = cost.get(found[2], 0) + int(found[1] or 1)
    return {"cost": cost, "one_use": "one use" in pieces}


def _resistance(text: str) -> dict[str, Any]:
    pool, at, *_ = [*re.split(r" at ([2-9]|10)$", text), ""]
    return {"resist": pool, "resist_at": int(at) if at else None}


def _limit(text: str) -> dict[str, Any]:
    found = re.fullmatch(r"(?:once (?:an? |per |each )|1 ?/ ?)(\w+)( (?:per|each) target)?", text)
    if not (found and found[1] in _SPANS):
        raise Refusal(
            f"limit: write once a round, {_LONGER}, and “per target” if you like, "
            f"not {quoted(text)}."
        )
    return {"once_a": _SPANS[found[1]], "each_target": bool(found[2])}


def read_duration(text: str) -> Duration:
    amount, words = read_amount(text)
    words = re.sub(r"^(?:(?:for|the|this|one|an?) |1 (?=\D+$))+", "", words)
    if rounds := re.fullmatch(r"([1-9]\d{0,2}|[^\W\d]+(?= ))? ?(?:round|turn)s?", words):
        return Duration(rounds=sized(amount, rounds[1] or "1"))
    if not amount.per and words in _SPANS:
        return Duration(span=_SPANS[words])
    if not amount.per and words in ("always", "next roll"):
        return Duration(always=words == "always", next_roll=words == "next roll")
    raise Refusal(
        f"lasts: use always, next roll, a number of rounds, or {_LONGER}, not {quoted(text)}."
    )


def _difficulty(text: str) -> Difficulty:
    if text in ("ask", "gauntlet"):
        return Difficulty(choices={})
    cases = [re.fullmatch(r"(\d{1,2}) ([^\W\d].*)", each.strip()) for each in text.split("/")]
    if cases[1:] and all(cases):
        return validated(Difficulty, {"choices": {c[2]: int(c[1]) for c in cases if c}})
    added, otherwise, *_ = [*re.split(r",? else (\d{1,2})$", text), ""]
    plain = re.sub(r"\b(?:target's|own|current) ", "", added)
    terms = [*_SUM.finditer(plain)]
    if not terms or "".join(each[0] for each in terms) != plain:
        raise Refusal(
            "difficulty: write a number, target's willpower, target's stamina + athletics, "
            f"5 wild / 7 city, or ask, not {quoted(text)}."
        )
    signed = [(each[2], -1 if "-" in (each[1] or "") else 1) for each in terms]
    values = {
        "number": sum(int(name) * sign for name, sign in signed if name.isdecimal()),
        "traits": {name: sign for name, sign in signed if not name.isdecimal()},
        "of_target": "target's " in added,
        "current": "current " in added,
        "otherwise": int(otherwise) if otherwise else None,
    }
    difficulty = validated(Difficulty, values)
    if not (difficulty.traits or 1 <= difficulty.number <= 10):
        raise Refusal(f"difficulty should be at least 1 and at most 10, not {quoted(text)}.")
    return difficulty

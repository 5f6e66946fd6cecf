"""An effect's wording is read into clauses. Whatever is not understood is refused."""

import re
from typing import Any

from bot.rules.base.action import Deed
from bot.rules.base.errors import Refusal, validated
from bot.rules.base.text import fold, quoted
from bot.rules.sheets.effects import MOST_CHANGE, MOST_CHANGES, Change
from bot.rules.sheets.plans import Amount, Clause

EXAMPLES = (
    "+2 strength, +1 dice all, -1 difficulty perception, +2 damage claws, +1 soak, "
    "heal 1 per success, 1 aggravated, regain 1 willpower or knocked down"
)
_HARMS = "bashing|lethal|aggravated|superficial"
_STATS = "dice|die|difficulty|diff|damage|soak|initiative|health levels?|health|actions?"
# An amount is a number or a trait. A word for what changes is neither.
_AMOUNT = rf"(?P<amount>\d{{1,3}}(?!\d)|(?:half )?(?!(?:{_STATS}|doubles?)\b)[^\W\d][\w-]*\b)"
_PER = re.compile(r" ?(?:per |/ ?)(?:([1-9]) )?(success(?:es)?|margin)\b")
_WHEN = re.compile(r" ((?:when|while|if|against) .+)")
_FORM = "(?:homid|glabro|crinos|hispo|lupus)"
_FORMS = re.compile(rf" in ({_FORM}(?: or {_FORM}){{0,4}})\b")
_CHANGE = re.compile(
    rf"(?P<sign>[+-]) ?{_AMOUNT} ?(?:to )?(?P<what>{_STATS})?\b ?(?:on |to |for |with )?(?P<on>.*)"
)
_SAME_STAT = {"die": "dice", "diff": "difficulty", "action": "actions", None: "trait"}
_TAKE_NO_NAME = ("initiative", "health", "actions")
_CONDITIONS = "held|pinned|knocked down|disarmed|lamed|stunned|blinded|frenzy|berserk"
_AT_ONCE: dict[Any, str] = {
    "heal": rf"heals? {_AMOUNT}(?: levels?)?(?: (?P<of>{_HARMS}))?",
    "regain": rf"regains? {_AMOUNT} (?P<of>.+)",
    "gain": rf"gains? {_AMOUNT} (?P<of>.+)",
    "lose": rf"(?:loses?|drains?) {_AMOUNT} (?P<of>.+)",
    "roll damage": rf"{_AMOUNT} (?:dice|die) (?:of )?(?P<of>{_HARMS})(?: damage)?",
    "wound": rf"{_AMOUNT} (?:damage|(?P<of>{_HARMS})(?: damage)?)",
    "impose": rf"(?P<of>{_CONDITIONS})",
    "cross": r"(?:steps? sideways|cross(?:es)? the gauntlet)(?P<of>)",
    "end": rf"ends? (?P<of>{_CONDITIONS})",
}
_SWITCHES: dict[Any, str] = {
    "ignore wounds": r"ignores? wound(?:s| penalties)",
    "ignore armour": r"ignores? armou?r(?: (?:with )?(?P<on>.+))?",
    "double damage": r"doubles? damage(?: (?:with )?(?P<on>.+))?",
    "deals bashing": r"(?:(?P<on>.+) )?deals? bashing",
    "deals lethal": r"(?:(?P<on>.+) )?deals? lethal",
    "deals aggravated": r"(?:(?P<on>.+) )?deals? aggravated",
    "deals silver": r"(?:(?P<on>.+) )?deals? silver",
    "wield": r"wields? (?P<on>.+)",
    "cannot heal": r"cannot (?:heal|be healed)",
    "cannot": rf"cannot (?P<on>{'|'.join(Deed)})",
}


def read_amount(text: str) -> tuple[Amount, str]:
    """Take a phrase such as "per 2 successes" out of the text, and return what it means."""
    if not (per := _PER.search(text)):
        return Amount(), text
    counted: Any = "margin" if per[2] == "margin" else "successes"
    return Amount(per=counted, every=int(per[1] or 1)), text.replace(per[0], "", 1)


def sized(amount: Amount, size: str, sign: int = 1) -> Amount:
    if size.isdecimal():
        return amount.replace(number=sign * int(size))
    trait = size.removeprefix("half ")
    return amount.replace(number=sign, trait=trait, halved=trait != size)


def clauses_in(text: str) -> list[str]:
    parts = [*filter(None, map(str.strip, re.split("[,;]", fold(text))))]
    if len(parts) > MOST_CHANGES:
        raise Refusal(f"An effect can have at most {MOST_CHANGES} parts.")
    return parts


def read_clause(typed: str) -> Clause:
    lead = re.match(r"(always )?(you:? )?", typed)
    assert lead
    amount, text = read_amount(typed[lead.end() :])
    clause = _at_once(text, amount) or _lasting(text, amount)
    if not clause:
        raise Refusal(f"effect: {quoted(typed)} is not known. Try {EXAMPLES}.")
    return clause.replace(always=bool(lead[1]), on_user=bool(lead[2]))


def _at_once(text: str, amount: Amount) -> Clause | None:
    for does, pattern in _AT_ONCE.items():
        if found := re.fullmatch(pattern, text):
            size = found.groupdict().get("amount")
            if size or not amount.per:
                return Clause(does=does, amount=sized(amount, size or "1"), of=found["of"] or "")
    return None


def _lasting(text: str, amount: Amount) -> Clause | None:
    text, when, *_ = [*_WHEN.split(text, maxsplit=1), ""]
    forms = found[1].split(" or ") if (found := _FORMS.search(text)) else []
    if not (read := _change_in(_FORMS.sub("", text, count=1), amount)):
        return None
    what, on, amount = read
    if abs(amount.number) > MOST_CHANGE:
        raise Refusal(f"effect: a bonus or a penalty is at most {MOST_CHANGE}, not {quoted(text)}.")
    if on and what in _TAKE_NO_NAME:
        raise Refusal(f"effect: {what} takes no trait, so leave out {quoted(on)}.")
    if when and what not in ("dice", "difficulty", "damage"):
        raise Refusal(
            f"effect: only dice, difficulty or damage can hold {quoted(when)}. "
            "Put the rest in gm_part."
        )
    change = validated(Change, {"what": what, "on": on, "forms": forms, "when": when})
    return Clause(does="change", amount=amount, change=change)


def _change_in(text: str, amount: Amount) -> tuple[str, str, Amount] | None:
    for what, pattern in _SWITCHES.items():
        if (found := re.fullmatch(pattern, text)) and not amount.per:
            return what, found.groupdict().get("on") or "", Amount(number=0)
    if (found := re.fullmatch(r"down to ([1-9]\d?) (?:die|dice)", text)) and not amount.per:
        return "most dice", "", sized(amount, found[1])
    if found := re.fullmatch(rf"regenerates? {_AMOUNT}", text):
        return "regenerate", "", sized(amount, found["amount"])
    if (found := re.fullmatch(r"doubles? ([\w-]+)", text)) and not amount.per:
        return "trait", found[1], Amount(trait=found[1])
    # "+1 brawl dice" is as natural as "+1 dice brawl".
    found = _CHANGE.fullmatch(re.sub(r"(\d) (.+) (dice|die|difficulty|damage)$", r"\1 \3 \2", text))
    if not found or not (found["what"] or found["on"]):
        return None
    what = _SAME_STAT.get(found["what"], found["what"]).partition(" ")[0]
    on = re.sub(r" rolls?$", "", found["on"])
    if what == "difficulty" and (guard := re.fullmatch(r"be hit(?: by (.+))?", on)):
        what, on = "to be hit", guard[1] or ""
    if what == "soak" and on == "even silver":
        on = "all"
    return what, on, sized(amount, found["amount"], -1 if found["sign"] == "-" else 1)

"""Some bonuses hold only sometimes, such as against the Wyrm. The player says when they do."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pydantic import Field

from bot.rules.base.action import Action, Button
from bot.rules.base.errors import Question
from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.base.text import clip, series
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.sheets.effects import RollKind, Source, Stat
from bot.rules.sheets.sheet import Sheet

MOST_OFFERED = 4
_ASKED, _HOLDS = Limit("circumstance asked", Span.COMBAT), Limit("circumstance", Span.COMBAT)


class Bonus(Frozen):
    """A button on a roll adds this, and scores the dice again."""

    label: str
    dice: int = 0
    difficulty: int = 0
    scopes: tuple[str, ...] = ()  # These are the roll's, and then its circumstance.


def _names(sources: Iterable[Source]) -> str:
    return series(dict.fromkeys(each.name for each in sources), "and")


def bonuses_for(sheet: Sheet, scopes: Collection[str]) -> tuple[Bonus, ...]:
    def total(sources: Sequence[Source], what: str) -> int:
        return sum(each.change.amount for each in sources if each.change.what == what)

    return tuple(
        Bonus(
            label=clip(f"{_names(sources)}: {when}", 80),
            dice=total(sources, "dice"),
            difficulty=total(sources, "difficulty"),
            scopes=(*scopes, when),
        )
        for when, sources in sheet.sometimes(("dice", "difficulty"), scopes).items()
    )[:MOST_OFFERED]


def admit_uncounted(ctx: RuleContext[Sheet], possible: Mapping[str, Sequence[Source]]) -> None:
    """Where there is no one to ask, as under a standing order, say what was left out."""
    if left := [f"{each.name}, {each.change}" for sources in possible.values() for each in sources]:
        ctx.say(f"Not counted: {'; '.join(left)}.", to=ctx.knows_numbers)


class AskedOfCircumstances(Action):
    # The player has said whether each of these is so.
    holding: dict[str, bool] = Field(default_factory=dict)


def circumstances_of(
    ctx: RuleContext[Sheet], action: AskedOfCircumstances, scopes: Collection[str]
) -> list[str]:
    """A blow or a power lands at once, so ask first. Each target is asked about once a combat."""
    stats: list[Stat] = ["dice", "difficulty"]
    if RollKind.ATTACK in scopes:
        stats.append("damage")
    possible = ctx.sheet.sometimes(stats, scopes)
    if possible and ctx.character.npc:  # Asking would hold up a whole volley.
        admit_uncounted(ctx, possible)
        return []
    holding = []
    for when, sources in possible.items():
        about = f"{when} {ctx.target_id}"
        if when in action.holding:
            _ASKED.of(about).use(ctx)
            _HOLDS.of(about).renew(ctx)
            if action.holding[when]:
                _HOLDS.of(about).use(ctx)
        elif not (ctx.target and _ASKED.of(about).used(ctx)):
            raise _ask(ctx, action, when, sources)
        if action.holding.get(when) or _HOLDS.of(about).used(ctx):
            holding.append(when)
    return holding


def _ask(
    ctx: RuleContext[Sheet], action: AskedOfCircumstances, when: str, sources: Sequence[Source]
) -> Question:
    buttons = (
        Button(
            label=label,
            action=action.replace(holding=action.holding | {when: holds}),
            target=ctx.target_id,
        )
        for label, holds in (("It counts", True), ("Not here", False))
    )
    question = f"{_names(sources)} counts only {when}. Does it now?"
    if ctx.target and ctx.combat:
        question += " Your answer holds for this target until the combat ends."
    return Question(question, buttons)

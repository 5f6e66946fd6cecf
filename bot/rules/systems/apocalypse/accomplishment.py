"""Temporary Renown becomes permanent by a rite, and permanent Renown earns a Rank.

Both are granted by other Garou in the story, so their buttons are the GMs'.
"""

from typing import ClassVar

from bot.rules.base.action import Button, SheetChange
from bot.rules.base.errors import Refusal
from bot.rules.base.text import label_of, series
from bot.rules.common.awards import Award
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.systems.apocalypse.prompts import ACCOMPLISHMENT
from bot.rules.systems.apocalypse.renown import TEMPORARY_TO_A_POINT, rank_title
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.traits import RENOWN, TEMPORARY

RITE = "Rite of Accomplishment"


class Accomplish(SheetChange):
    do: ClassVar = "apocalypse accomplishment"
    renown: str


class GrantRank(SheetChange):
    do: ClassVar = "apocalypse rank"
    rank: int


def _rites_due(sheet: Apocalypse, renown: str) -> int:
    room: int = sheet.bounds_of(renown)[1] - sheet.base_rating(renown)
    return min(room, sheet.temporary(renown) // TEMPORARY_TO_A_POINT)


def awarded(ctx: RuleContext[Apocalypse], action: Award) -> None:
    if any(getattr(action, name) for name in RENOWN):
        _offer_what_is_due(ctx)


def accomplish(ctx: RuleContext[Apocalypse], action: Accomplish) -> None:
    sheet, name, label = ctx.sheet, action.renown, label_of(action.renown)
    if not _rites_due(sheet, name):
        raise Refusal(f"That takes ten temporary {label}, and room for one more permanent.")
    rating, left = sheet.base_rating(name) + 1, sheet.temporary(name) - TEMPORARY_TO_A_POINT
    ctx.update(**{name: rating, TEMPORARY[name]: left})
    text = f"Permanent {label} rises to {rating}"
    ctx.announce(RITE, text, Tone.GOOD, kind=EventKind.RENOWN, amount=1, audience=ctx.knows_numbers)
    _offer_what_is_due(ctx)


def grant_rank(ctx: RuleContext[Apocalypse], action: GrantRank) -> None:
    if action.rank != ctx.sheet.rank + 1:
        raise Refusal(f"{ctx.name} has Rank {ctx.sheet.rank}, so Rank {action.rank} is not next.")
    if not ctx.sheet.has_renown_for_a_rank:
        raise Refusal(f"{ctx.name} lacks the Renown for Rank {action.rank}.")
    ctx.update(rank=action.rank)
    text, to = f"Rises to {rank_title(action.rank)}", ctx.knows_numbers
    ctx.announce(EventKind.RANK, text, Tone.GOOD, amount=action.rank, audience=to)
    _offer_what_is_due(ctx)


def _offer_what_is_due(ctx: RuleContext[Apocalypse]) -> None:
    sheet = ctx.sheet
    due = {name: rites for name in RENOWN if (rites := _rites_due(sheet, name))}
    buttons = [
        Button(label=f"{RITE}: {label_of(name)}", action=Accomplish(renown=name), gm=True)
        for name in due
    ]
    notes = []
    if due:
        held = series((f"{sheet.temporary(n)} temporary {label_of(n)}" for n in due), "and")
        notes.append(f"Has {held}. A {RITE} turns ten into one permanent point.")
    after_rites = sheet.replace(**{name: sheet.base_rating(name) + n for name, n in due.items()})
    if sheet.has_renown_for_a_rank:
        notes.append(f"{sheet.next_rank}.")
        grant = GrantRank(rank=sheet.rank + 1)
        buttons.append(Button(label=f"Grant Rank {grant.rank}", action=grant, gm=True))
    elif after_rites.has_renown_for_a_rank:
        notes.append(f"That would be enough for {rank_title(sheet.rank + 1)}.")
    withdraw(ctx, ACCOMPLISHMENT)
    if notes and ctx.character.npc:  # Anyone can read a button, and an NPC's Renown is hidden.
        notes.append("Change an NPC's with /sheet set.")
    else:
        ACCOMPLISHMENT.offer(ctx, *buttons)
    if notes:
        ctx.say(" ".join(notes), to=ctx.knows_numbers)

"""These queries give the moon's phase, and what it means for a character."""

from datetime import datetime
from typing import NamedTuple

from bot.rules.catalog import RULEBOOK
from bot.rules.common.moon import MOON_RAGE, phase_at
from bot.rules.engine.situation import Phase
from bot.table.unit_of_work import UnitOfWork, Who


class MoonView(NamedTuple):
    phase: Phase
    source: str
    meaning: str


def real_sky(at: datetime) -> MoonView:
    return MoonView(phase_at(at), "The real sky.", "")


def moon(uow: UnitOfWork, who: Who) -> MoonView:
    character = uow.mine_if_any(who)
    fight = uow.combat_of(character) or uow.changes.combat(uow.caller.channel)
    phase = uow.moon(fight)
    source = "The real sky, held while the combat lasts." if fight else "The real sky."
    meaning = ""
    if character and not character.npc:  # The reply is public, so it leaves NPCs out.
        under_moon = RULEBOOK.system_of(character.sheet).under_moon
        gives = under_moon(character.sheet, phase) if under_moon else ""
        meaning = gives and f"{character.name}: {gives}"
        if gives and MOON_RAGE.mark_on(uow.present(character)):
            meaning += " Tonight's Rage from it has been had."
    return MoonView(phase, "Set by the GM." if uow.settings.moon else source, meaning)

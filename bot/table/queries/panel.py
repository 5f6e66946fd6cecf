"""The Act panel shows what a member's characters can do now."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.common.extras import Extra
from bot.rules.sheets.display import Section
from bot.table.commands.combat import board, leads
from bot.table.commands.moves import Battlefield, OpenMove, targets_for
from bot.table.commands.volleys import Volley
from bot.table.history.boards import SeenBoard, SeenFighter, see_board
from bot.table.history.seen_characters import SeenCharacter, see_sections
from bot.table.history.visibility import viewer_of
from bot.table.unit_of_work import UnitOfWork

MOST_CHOSEN = 10


class Panel(NamedTuple):
    board: SeenBoard
    mine: Sequence[SeenFighter]  # Those who have yet to act come first.
    chosen: Sequence[SeenCharacter]
    sections: Sequence[Section] = ()  # These show the sheet of an NPC that is chosen alone.
    moves: Sequence[OpenMove] = ()
    aimed: OpenMove | None = None  # Choosing a target makes this move.
    targets: Sequence[SeenCharacter] = ()
    yet_to_act: int = 0  # This counts only NPCs who could attack.
    attacking: int = 0  # This many of a chosen group could attack.
    skipped: str = ""  # This says why the rest of the group could not.
    leads: bool = False  # The viewer may start the next round.
    able: Sequence[int] = ()  # These fighters are not down.
    figures: Sequence[tuple[int, str]] = ()  # A GM sees these numbers for each extra.


def panel(uow: UnitOfWork, combat: int, ids: Sequence[int] = (), key: int = 0) -> Panel:
    field, viewer = Battlefield(uow, combat), viewer_of(uow)
    seen = see_board(board(uow, field.combat, field.fighters), viewer)
    by_id = {each.character.id: each.character for each in seen.fighters}
    mine = [f for f in seen.fighters if f.character.controlled]
    mine.sort(key=lambda f: (f.character.owner != viewer.user and not f.character.npc, f.done))
    if not mine and not uow.gm:
        raise Refusal("You have no character in this combat. Press Join.")
    able = [each.id for each in field.fighters if not each.down]
    likeliest = [f.character.id for f in mine if f.character.npc or not uow.gm]
    likeliest.sort(key=lambda id: id not in able)
    default = likeliest[:1] or [f.character.id for f in mine[:1]]
    ids = [id for id in ids if id in by_id][:MOST_CHOSEN] or default
    chosen = [field.own(id) for id in (ids if uow.gm else ids[:1])]
    found = Panel(
        seen,
        mine,
        [by_id[each.id] for each in chosen],
        yet_to_act=len(Volley().plan(field).steps) if uow.gm else 0,
        leads=leads(uow, field.combat),
        able=able,
        figures=[
            (each.id, ", ".join(each.sheet.details()))
            for each in field.fighters
            if uow.gm and isinstance(each.sheet, Extra)
        ],
    )
    if not chosen:
        return found
    others = (each for each in targets_for(chosen[0], field.fighters) if each.id not in ids)
    found = found._replace(targets=[by_id[each.id] for each in others])
    if chosen[1:]:
        shared, plan = field.aimed_moves(chosen), Volley(attackers=tuple(ids), move=key).plan(field)
        return found._replace(
            moves=shared,
            aimed=next((each for each in shared if key and each.is_named_by(key)), None),
            attacking=len(plan.steps),
            skipped=uow.with_names(plan.excuses),
        )
    moves = field.open_moves(chosen[0])
    aimed = [each for each in moves if each.move.aimed]
    aimed.sort(key=lambda each: not each.is_named_by(key))
    if chosen[0].npc and not isinstance(chosen[0].sheet, Extra):
        found = found._replace(sections=see_sections(chosen[0], viewer))
    return found._replace(moves=moves, aimed=next(iter(aimed), None))

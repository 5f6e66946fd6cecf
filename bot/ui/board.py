"""The combat board."""

from collections.abc import Iterable

from bot.rules.character import Character
from bot.table.request import Board
from bot.table.service import Audience
from bot.ui.keys import board_keys, prompt_keys
from bot.ui.markup import bold, text
from bot.ui.reply import Reply
from bot.ui.status import status

MOST_KEYS = 75  # three messages; the rest come up as these are settled


def panel(board: Board, *, reveal: bool) -> list[str]:
    lines = []
    for place, character in enumerate(board.fighters, 1):
        seat = character.seat
        assert seat
        hidden = seat.secret and not reveal
        initiative = "" if seat.initiative is None or hidden else f", initiative {seat.initiative}"
        parts = [
            f"{place}\\. {bold(character.name)} ({text(seat.side)}{initiative})",
            status(character, reveal=reveal, dots=False),
        ]
        if owed := list(dict.fromkeys(p.owed for p in character.prompts if p.owed)):
            parts.append(bold(f"owes: {'; '.join(owed)}"))
        lines.append(" · ".join(filter(None, parts)))
    return lines or ["No one has joined yet. Press Join."]


def _headed(board: Board, *, reveal: bool) -> list[str]:
    return [f"**Round {board.combat.round}** · {board.moon} moon", *panel(board, reveal=reveal)]


def must_act(characters: Iterable[Character]) -> list[int]:
    """The players whom play is waiting for."""
    owners = (
        character.owner
        for character in characters
        for prompt in character.prompts
        if prompt.owed and not character.npc and not prompt.gm_only
    )
    return list(dict.fromkeys(filter(None, owners)))


def board_reply(board: Board, audience: Audience, *, private: bool = False) -> Reply:
    return Reply(
        [_headed(board, reveal=private and audience.gm)],
        audience.plain,
        private,
        keys=board_keys(board.combat),
        mentions=() if private else must_act(board.fighters),
    )


def my_view(board: Board, audience: Audience) -> Reply:
    """The board as this member may see it, with every button that is theirs to press."""
    mine = [c for c in board.fighters if audience.gm or (c.owner == audience.user and not c.npc)]
    keys = [
        key
        for character in mine
        for prompt in sorted(character.prompts, key=lambda prompt: not prompt.owed)
        if audience.gm or prompt.owed or not prompt.gm_only
        for key in prompt_keys(character, prompt, named=len(mine) > 1)
    ]
    lines = _headed(board, reveal=audience.gm)
    return Reply(
        [lines if keys else [*lines, "Nothing is waiting for you."]],
        audience.plain,
        keys=keys[:MOST_KEYS],
    )

"""A GM can list who is in a scene."""

from collections.abc import Iterable

from bot.rules.base.text import clip, count
from bot.rules.sheets.character import Character
from bot.table.queries.scenes import Cast
from bot.table.service import Reader
from bot.ui.render.markup import bold, escape, small
from bot.ui.render.reply import Reply

_LONGEST_LIST = 1_000
_NO_ONE = (
    "No one is in this scene, so /gm call rolls for the table's active characters. "
    "A character comes in when its player plays it here, or with /gm scene add."
)


def cast(scene: Cast, reader: Reader) -> Reply:
    players = [each for each in scene.characters if not each.npc]
    groups = {
        "Played here this session": [each for each in players if each.id in scene.played],
        "Here, but not played this session": [c for c in players if c.id not in scene.played],
        "NPCs": [each for each in scene.characters if each.npc],
    }
    lines = [f"{bold(title)}: {_names(group)}" for title, group in groups.items() if group]
    clock = "This scene has its own clock." if scene.has_own_table else "Its clock is shared."
    footer = f"{clock} {count(scene.day, 'night')} so far."
    return Reply([[*(lines or [_NO_ONE]), footer if reader.plain else small(footer)]], reader.plain)


def _names(group: Iterable[Character]) -> str:
    names = (f"{c.name} (Umbra)" if c.sheet.in_umbra else c.name for c in group)
    return escape(clip(", ".join(names), _LONGEST_LIST))

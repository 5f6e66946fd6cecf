"""A GM can list the server's saved encounters."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.base.text import clip
from bot.store.repositories.encounters import Outline
from bot.table.service import Reader
from bot.ui.render.markup import bold, escape
from bot.ui.render.reply import Reply


def encounter_list(encounters: Sequence[Outline], reader: Reader) -> Reply:
    lines = [f"{bold(each.name)}: {escape(_tally(each.foes))}" for each in encounters]
    none = "No encounter is saved. In a combat, /combat save with a name keeps its foes."
    return Reply([lines or [none]], reader.plain)


def _tally(names: Sequence[str]) -> str:
    alike = Counter(name.rstrip(" 0123456789") or name for name in names)
    return clip(", ".join(f"{name} ×{n}" if n > 1 else name for name, n in alike.items()), 80)

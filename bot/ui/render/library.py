"""An entry in the library is shown with its figures, and with who runs each part of it."""

from bot.rules.sheets.powers import Targets
from bot.table.queries.library import Found
from bot.ui.render.markup import bold, escape

_WHOM = {
    Targets.SELF: "only you",
    Targets.ANOTHER: "one other",
    Targets.SEVERAL: "several others",
    Targets.PACK: "you and your pack",
    Targets.PACKMATES: "your pack, but not you",
}


_RENOWN = " (each number is the Renown needed)"


def entry_lines(found: Found) -> list[str]:
    entry = found.entry
    about = (found.game, entry.kind.label, entry.level and f"level {entry.level}")
    figures = {
        "Learned by": entry.learned_by + _RENOWN * any(map(str.isdigit, entry.learned_by)),
        "Cost": entry.cost,
        "Roll": entry.pool,
        "Difficulty": entry.difficulty,
        "Resisted by": entry.resist,
        "Used on": _WHOM.get(entry.targets),
        "Lasts": entry.lasts,
        "Limit": entry.limit,
        "In a fight": entry.takes_turn and "takes your action",
        "The bot runs": entry.effect or ((entry.cost or entry.pool) and "any cost and roll"),
        "For the GM": entry.gm_part or (not entry.effect and "all of its effect"),
        "Note": entry.note,
    }
    lines = [" · ".join(str(each) for each in about if each)]
    lines += (f"{label}: {figure}" for label, figure in figures.items() if figure)
    if found.own:
        lines.append("This is this server's own entry.")
    if entry.disputed:
        lines.append("Disputed: sources disagree on its figures. /power add can change them.")
    return [bold(entry.name), *map(escape, lines)]

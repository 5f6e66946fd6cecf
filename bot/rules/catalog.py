"""The bot plays by this rulebook, made from each package in `systems` with a `system` module.

A host may offer only some games. `RULEBOOK` still reads and replays whatever is stored.
"""

import pkgutil
import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bot.rules import systems
from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, quoted, series
from bot.rules.common.extras import extras_for
from bot.rules.common.shared import SHARED_RULES, settle
from bot.rules.common.shared_powers import GameEntry, powers_for
from bot.rules.common.sheetless import sheetless_for
from bot.rules.engine.content import Content
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.system import System


def _installed() -> Iterator[System[Any]]:
    for name in sorted(package.name for package in pkgutil.iter_modules(systems.__path__)):
        if find_spec(module := f"{systems.__name__}.{name}.system"):
            yield import_module(module).SYSTEM


def _rulebook_of(games: Sequence[System[Any]]) -> Rulebook:
    return Rulebook(
        games,
        extras=extras_for(games),
        sheetless=sheetless_for(games),
        shared=SHARED_RULES,
        settle=settle,
        content=(powers_for(games),),
    )


RULEBOOK = _rulebook_of(list(_installed()))
POWERS: Content[GameEntry] = RULEBOOK.content["powers"]


def games_named(typed: str) -> Rulebook:
    """Make the rulebook of the games in a list such as "W20, Blue Mountain". No name means all."""
    every = RULEBOOK.playable
    meanings = {"".join(_words(name)): {id} for id, game in every.items() for name in game.names}
    meanings["all"] = set(every)
    words, chosen = _words(typed), set[str]()
    # A title can hold a comma or a space, so the longest name that fits is taken each time.
    while words:
        ends = (end for end in range(len(words), 0, -1) if "".join(words[:end]) in meanings)
        if not (end := next(ends, 0)):
            known = series((f"{id} ({game.title})" for id, game in every.items()), "and")
            raise Refusal(f"{quoted(words[0])} is not a game's name. The games are {known}.")
        chosen |= meanings["".join(words[:end])]
        del words[:end]
    games = [game for id, game in every.items() if id in chosen]
    return _rulebook_of(games) if 0 < len(games) < len(every) else RULEBOOK


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", fold(text)) if word != "and"]

"""The bot plays by this rulebook, made from each package in `systems` with a `system` module."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from bot.rules import systems
from bot.rules.common.extras import extras_for
from bot.rules.common.shared import SHARED_RULES, settle
from bot.rules.common.shared_powers import powers_for
from bot.rules.common.sheetless import sheetless_for
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.system import System


def _installed() -> Iterator[System[Any]]:
    for name in sorted(package.name for package in pkgutil.iter_modules(systems.__path__)):
        if find_spec(module := f"{systems.__name__}.{name}.system"):
            yield import_module(module).SYSTEM


_SYSTEMS = list(_installed())
POWERS = powers_for(_SYSTEMS)
RULEBOOK = Rulebook(
    _SYSTEMS,
    extras=extras_for(_SYSTEMS),
    sheetless=sheetless_for(_SYSTEMS),
    shared=SHARED_RULES,
    settle=settle,
    content=(POWERS,),
)

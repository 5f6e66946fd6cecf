"""Every package under `systems` is a rule system; importing it registers it."""

import pkgutil
from importlib import import_module
from typing import Any

from bot.rules import extra, systems
from bot.rules.system import SYSTEMS, System

for package in pkgutil.iter_modules(systems.__path__):
    import_module(f"{systems.__name__}.{package.name}")

PLAYABLE: dict[str, System[Any]] = {
    name: system for name, system in sorted(SYSTEMS.items()) if system is not extra.system
}

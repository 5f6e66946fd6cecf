"""All the ways in which a player can name another character, for the twin-server tests."""

import asyncio

from discord import app_commands

from bot.rules.base.fields import NamesCharacter, marker_of
from bot.rules.catalog import RULEBOOK
from bot.ui.rate_limit import RateLimit
from tests.support.commands import Typed
from tests.support.random_play import any_action, equipped

AIMED_AT_RANDOM = 12
_LOOKS = ("sheet show", "sheet export", "sheet use", "sheet delete", "log", "moon", "odds")
_IN_A_FIGHT = ("combat join", "combat leave", "turn", "round", "orders")


async def unhurried(world, work):
    """Do it with no rate limit, and wait for all of its messages."""
    dispatcher = world.bot.dispatcher
    dispatcher.boundary.limit, dispatcher._typing = RateLimit(), RateLimit()
    result = await work
    while dispatcher.boundary.busy:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    return result


def _naming(model):
    return [name for name, field in model.model_fields.items() if marker_of(field, NamesCharacter)]


def probes(chance, system, names):
    """List commands that name one of these characters, in each option that takes a name."""
    rules, sheet, pick = RULEBOOK.playable[system], equipped(system), chance.choice
    found = [(command, {"character": pick(names)}) for command in (*_LOOKS, *_IN_A_FIGHT)]
    for forecast in rules.forecasts:
        found += [("odds", {"of": forecast.id, o: pick(names)}) for o in _naming(forecast.query)]
    aimed = {name: _naming(each.action) for name, each in rules.command_named.items()}
    for command, options in aimed.items():
        plain = {"pool": {"size": "1"}, "use": {"name": "Fog"}}.get(command, {})
        found += [(command, plain | {option: name}) for option in options for name in names]
    if "against" in aimed.get("pool", ()):
        found += [("pool", {"size": "1", "against": names[0], "resist": r}) for r in ("t", "tra")]
    wanted = len(found) + AIMED_AT_RANDOM
    while len(found) < wanted:
        action = any_action(chance, sheet)
        if isinstance(action, Typed) and (aimed.get(action.command) or chance.random() < 0.1):
            option = pick(aimed.get(action.command) or ["character"])
            found.append((action.command, action.options | {option: pick(names)}))
    chance.shuffle(found)
    return found


async def all_suggestions(world, member, system, name):
    """Ask every option that autocompletes, bare and then with the name in the other options."""
    others = {c for each in RULEBOOK.playable.values() for c in each.command_named}
    others -= RULEBOOK.playable[system].command_named.keys()
    seen = {}
    for command in world.bot.tree.walk_commands():
        full = command.qualified_name
        if isinstance(command, app_commands.Group) or full in others or "sheet new" in full:
            continue
        options = {each.display_name: each.autocomplete for each in command.parameters}
        for option in filter(options.get, options):
            naming = [o for o in ("character", "target", "against") if o in options and o != option]
            for filled in ({}, *({o: name} for o in naming if option != "character")):
                asked = member.suggestions(full, option, **filled)
                seen[full, option, *filled] = await unhurried(world, asked)
    return seen

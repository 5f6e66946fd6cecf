"""Prints docs/commands.md from the command tree. `make docs` saves it."""

import asyncio

from annotated_types import Ge, Le

from bot.client import Ragebot
from bot.rules.base.fields import Choices, marker_of, typed_fields
from bot.rules.catalog import RULEBOOK
from bot.rules.common.awards import Award
from bot.store.database import Database
from bot.table.history.recorder import PlayOptions
from bot.table.service import GameService

SUBCOMMAND, GROUP, INTEGER = 1, 2, 4
COMMON = {"character", *typed_fields(PlayOptions)}
INTRO = """# Commands

<!-- Made from the command tree by `make docs`. Edit the commands, not this page. -->

Options in **bold** are required. Values can be typed in any letter case, or by the name that
autocomplete shows. A command marked ◆ also takes these:
"""


def _leaves(command, path=""):
    path = f"{path} {command['name']}".strip()
    children = [o for o in command.get("options", []) if o["type"] in (SUBCOMMAND, GROUP)]
    if not children:
        yield path, command
    for child in children:
        yield from _leaves(child, path)


def _allowed(field):
    if only := marker_of(field, Choices):
        return ", ".join(f"`{value}`" for value in only.values)
    low, high = marker_of(field, Ge), marker_of(field, Le)
    return f"{low.ge:,} to {high.le:,}".replace("-", "−") if low and high else ""


def _values(path, option):
    if choices := option.get("choices"):
        return ", ".join(f"`{choice['value']}`" for choice in choices)
    if path == Award.do and (field := Award.model_fields.get(option["name"])):
        return _allowed(field)
    by_values = {}
    for name, system in RULEBOOK.playable.items():
        command = system.command_named.get(path)
        field = command and command.action.model_fields.get(option["name"])
        if path == f"sheet new {name}":
            field = system.sheet.model_fields.get(option["name"])
        if field:
            by_values.setdefault(_allowed(field), []).append(name)
    if len(by_values) == 1 and option["type"] == INTEGER:
        return next(iter(by_values))
    return "<br>".join(f"{', '.join(names)}: {each}" for each, names in by_values.items() if each)


def _table(path, options):
    rows = ["| Option | Meaning | Values |", "|---|---|---|"]
    for option in options:
        name = f"**{option['name']}**" if option.get("required") else option["name"]
        rows.append(f"| {name} | {option['description']} | {_values(path, option)} |")
    return ["", *rows] if options else []


async def page():
    bot = Ragebot(GameService(Database("sqlite:///never-opened.db")))
    await bot.load_cogs()
    payloads = bot.command_payloads()
    commands = dict(leaf for each in payloads if each["type"] == 1 for leaf in _leaves(each))
    lines = [
        INTRO.rstrip(),
        *_table("", [o for o in commands["rage"]["options"] if o["name"] in COMMON]),
    ]
    for path, command in commands.items():
        options = command.get("options", [])
        common = {option["name"] for option in options} >= COMMON
        systems = [
            name for name, system in RULEBOOK.playable.items() if f"/{path}" in system.help_lines()
        ]
        used = f" Systems: {', '.join(systems)}." if systems and path != "pool" else ""
        lines += ["", f"## /{path}{' ◆' * common}", "", f"{command['description']}.{used}"]
        lines += _table(path, [o for o in options if not (common and o["name"] in COMMON)])
    menus = " and ".join(f"**{each['name']}**" for each in payloads if each["type"] == 3)
    return "\n".join(
        [*lines, "", "## A result's Apps menu", "", f"{menus} act on that result.", ""]
    )


if __name__ == "__main__":
    print(asyncio.run(page()), end="")

"""A command that a reply names can be tapped, once Discord has given it an id."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import AppCommandOptionType, AppCommandType

_NESTED = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)
# An example with options is in backticks, and is left whole so that it can be copied.
_NAMED = re.compile(
    r"`/(?P<quoted>[a-z0-9 ]+)`|`[^`]*`|(?<![\w/:<])/(?P<bare>[a-z]+(?: [a-z0-9]+){0,2})"
)

# A process runs one application, so these are the same for every reply.
_ids: dict[str, str] = {}


def learn_commands(synced: Sequence[Mapping[str, Any]]) -> None:
    """Take the commands as Discord has them. Each subcommand uses its top command's id."""
    _ids.clear()
    for command in synced:
        if command.get("type", 1) == AppCommandType.chat_input.value:
            _ids.update(dict.fromkeys(_paths(command), str(command["id"])))


def _paths(node: Mapping[str, Any]) -> Iterator[str]:
    nested = [each for each in node.get("options") or () if each["type"] in _NESTED]
    if not nested:
        yield node["name"]
    yield from (f"{node['name']} {path}" for each in nested for path in _paths(each))


def tappable(markdown: str) -> str:
    return _NAMED.sub(_mention, markdown)


def _mention(found: re.Match[str]) -> str:
    if found["quoted"] in _ids:
        return f"</{found['quoted']}:{_ids[found['quoted']]}>"
    words = (found["bare"] or "").split()
    for length in range(len(words), 0, -1):
        if (path := " ".join(words[:length])) in _ids:
            return " ".join([f"</{path}:{_ids[path]}>", *words[length:]])
    return found[0]

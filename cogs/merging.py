"""Games that share a command share its slash options, which say whose they are where it helps."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from bot.rules.base.fields import (
    DESCRIPTION_LIMIT,
    NamesCharacter,
    Suggested,
    describe_together,
    marker_of,
    type_of,
    typed_fields,
)
from bot.rules.base.model import Frozen
from cogs.generating import SlashOption
from cogs.options import Look, LookedUp


class Version(NamedTuple):
    """This is one system's version of a command."""

    game: str  # This is a short title. It is empty for extras, and for rolls with no sheet.
    model: type[Frozen]
    suggested: Collection[str]  # The system autocompletes these with functions of its own.
    reworded: Mapping[str, str]

    def descriptions(self) -> dict[str, str]:
        fields = typed_fields(self.model).items()
        own = {name: self.reworded.get(name, field.description or "") for name, field in fields}
        return {name: about for name, about in own.items() if about}


def describe(said: Sequence[tuple[str, str]], *, among_games: bool) -> str:
    """Join what each game says. If other games are offered too, mark what only one of them says.

    When several games have the thing, the first description stands for all the rest, unmarked.
    """
    games_saying = {about: {g for g, same in said if g and same == about} for _, about in said}

    def marked(about: str) -> str:
        games = games_saying[about]
        own = f"{min(games)}: {about}" if among_games and len(games) == 1 else about
        return own if len(own) <= DESCRIPTION_LIMIT else about

    first, *rest = games_saying
    rest = [about for about in rest if not _words(about) <= _words(first)]
    rest.sort(key=lambda about: len(games_saying[about]) != 1)  # Not all of them may fit.
    shared = len({game for game, _ in said if game}) > 1
    return describe_together([first if shared else marked(first), *map(marked, rest)])


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def merged_options(
    versions: Sequence[Version], look_for: Callable[[str], Look]
) -> dict[str, SlashOption]:
    """Merge every system's options for one command. Each system checks its own bounds."""
    among_games = len({each.game for each in versions if each.game}) > 1
    having: dict[str, list[Version]] = {}
    for version in versions:
        for name in version.descriptions():
            having.setdefault(name, []).append(version)
    options = {}
    for name, alike in having.items():
        fields = [each.model.model_fields[name] for each in alike]
        kinds = {type_of(field) for field in fields}
        kind: Any = kinds.pop() if kinds in ({int}, {bool}) else str
        marked = (marker_of(f, Suggested) or marker_of(f, NamesCharacter) for f in fields)
        if any(name in each.suggested for each in alike) or any(marked):
            kind = LookedUp(look_for(name))
        required = len(fields) == len(versions) and all(field.is_required() for field in fields)
        said = [(each.game, each.descriptions()[name]) for each in alike]
        options[name] = SlashOption(kind, describe(said, among_games=among_games), required)
    return options

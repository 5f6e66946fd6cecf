"""Help tells a member what to type next, lists a system's commands, or gives a rule in brief."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, quoted, series
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.registry import Rulebook
from bot.rules.sheets.character import Character
from bot.table.house_rules import HOUSE_RULES
from bot.table.queries.library import Found
from bot.table.service import Reader
from bot.ui.render.host import Host
from bot.ui.render.library import entry_lines
from bot.ui.render.markup import bold, escape
from bot.ui.render.mentions import tappable
from bot.ui.render.reply import Reply, notice
from bot.ui.render.topics import GENERAL, strays, topics_for

WELCOME = (
    "Ragebot is here. **GM:** anyone with Manage Server is one already, and `/gm role` adds a "
    "role. Have each player type `/sheet new`, then open a fight with `/combat start`. "
    "`/help` says what to type next."
)
_CHOOSE_ONE = "**Choose your character for this table with `/sheet use`**, or make another:"
_MORE_FOR_A_GM = "As GM, see `/help topic:Game master`."
_FIRST_FIGHT = (
    "**As GM, your first fight:**",
    "1. Have each player make a character, as above.",
    "2. Type `/combat start`, and have them press **Join**.",
    "3. Add foes: `/combat join character:Guard count:3 attack:6 damage:4 health:7 initiative:5`. "
    "`attack` is their {attack}.",
    "4. Everyone presses **Act** in turn, and then you press **Next round**.",
    "`/gm undo` takes back any slip, and `/help topic:Game master` has the rest.",
)


class HelpWanted(NamedTuple):
    topic: str
    active: Character | None
    house: Mapping[str, str]
    has_characters: bool = False
    entries: Sequence[Found] = ()  # The library has these under the topic's name.


def help_reply(host: Host, games: Rulebook, wanted: HelpWanted, reader: Reader) -> Reply:
    topic, character, house, has_characters, entries = wanted
    if topic:
        values = {name: rule.of(house) for name, rule in HOUSE_RULES.items()}
        found = topics_for(topic, character, games)
        if entries:  # A topic that only comes close gives way to a power of that very name.
            found = {n: w for n, w in found.items() if fold(topic) in fold(f"{n} {w}")}
        if not (found or entries):
            raise Refusal(f"There is no help on {quoted(topic)}. Pick a topic from its list.")
        lines = [line for n, w in found.items() for line in (bold(n), escape(w.format(**values)))]
        if character and found and strays(topic, found, character, games):
            lines.insert(0, "Your game has no rule by that name. This is from another game.")
        lines += host.lines() if "Privacy" in found else []
        lines += (line for each in entries for line in entry_lines(each))
    else:
        lines = _for_character(character) if character else _for_newcomer(games)
        if has_characters and not character:
            lines[0] = _CHOOSE_ONE
        if reader.viewer.gm:
            lines += [_MORE_FOR_A_GM] if character else _first_fight(games)
        lines += host.lines()
    return Reply([[*map(tappable, lines)]], reader.plain)


def privacy_reply(host: Host) -> Reply:
    unpublished = [] if host.privacy_url else ["The bot's host has not linked a privacy policy."]
    return notice(escape(GENERAL["Privacy"]), *unpublished, *host.lines())


def _first_fight(games: Rulebook) -> list[str]:
    attack = games.extras.sheet.model_fields["attack"].description
    return [line.format(attack=attack) for line in _FIRST_FIGHT]


def _for_newcomer(games: Rulebook) -> list[str]:
    playable = games.playable.values()
    # Each game lists its main commands first.
    main = dict.fromkeys(f"`{name}`" for game in playable for name in [*game.help_lines()][:2])
    sheetless = [f"`/{name}`" for name in sorted(games.sheetless.command_named, reverse=True)]
    return [
        "**Make a character first.** Type the line for your game:",
        *(f"`/sheet new {game.id}` for {escape(game.title)}" for game in playable),
        "Or paste a stat block into `/sheet import`. "
        f"Then commands such as {series(main, 'and')} run your game's rules.",
        f"You need no sheet for {series(sheetless)}. `/help topic` explains any rule.",
    ]


def _for_character(character: Character) -> list[str]:
    system = RULEBOOK.system_of(character.sheet)
    lines = [
        f"{bold(character.name)} plays {escape(system.title)}",
        *(f"`{command}` {escape(about)}" for command, about in system.help_lines().items()),
        "For everyone: `/sheet show`, `/orders`, `/odds`, `/roll`, `/log`. In a fight, press "
        "**Act**.",
    ]
    if topics := ", ".join(system.topics):
        lines.append(f"The rules in brief are under `/help topic`: {escape(topics)}.")
    return lines

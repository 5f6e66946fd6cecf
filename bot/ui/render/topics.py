"""The general help topics suit every game, and a typed word finds its topic."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from bot.rules.base.fields import Suggested, marker_of, typed_fields
from bot.rules.base.text import fold, series, slug
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.system import Command, System
from bot.rules.sheets.character import Character
from bot.rules.sheets.full_sheet import FullSheet

# `_general` fills in the blanks that depend on the games. The others are house rules.
GENERAL = {
    "Sheets": (
        "/sheet new makes a character, with starting figures for whatever you leave out, and "
        "/sheet use switches to another. /sheet import takes a pasted stat block or a file, and "
        "/sheet edit opens the whole sheet as text. /sheet set changes a field: 3 sets it, +1 and "
        "-1 move it, and =-2 sets a negative. /sheet show also has any buttons that are waiting. "
        "Sheets here can be made and edited by: {sheets}."
    ),
    "Combat": (
        "A GM opens a fight with /combat start, or the first attack does. Press Join, "
        "and End turn when you have acted. /round moves every timer and makes every roll that is "
        "due. Limits per round and per combat hold only inside one. Outside a combat, Next round "
        "moves your own timers. An attack never changes anyone's side: /combat join with side does."
    ),
    "Stock foes and encounters": (
        "/combat join with stock brings in ready-made foes. /combat save keeps a combat's foes "
        "under a name, and /combat start with encounter brings them back fresh."
    ),
    "The library": (
        "The library has the figures of {libraries}any powers that a GM has shared, so "
        "/power add needs only a name. Give that name to /help topic to see its entry."
    ),
    "Turns and orders": (
        "The board shows whose turn it is. Act opens a private panel of what you can do, with its "
        "cost, and End turn calls the next player. You may act out of turn. /orders defends "
        "or frenzies for you without asking. Here, damage and soak follow by: {steps}."
    ),
    "Damage and being down": (
        "/wound takes damage, after armour, and /heal gives it back; healing needs no roll. Apply "
        "lands a blow that is waiting. Someone who is down cannot act, and is told what is still "
        "open to them. A frenzy or a rage picks its target by side, and the table says who is "
        "nearest."
    ),
    "Game master": (
        "/gm override replaces a result and /gm undo takes an action back. Later play is kept, "
        "and played again on the same dice. If any of it would change you get a preview, where "
        "Confirm keeps the rest and Take back all since rewinds. "
        "/gm state is a ruling that imposes or ends a state. /gm call rolls for everyone in "
        "the scene, and /gm award gives XP{renown}. /gm time moves the story on a scene, "
        "an hour, a night or a session{moon}. /combat join with a new "
        "name adds an extra, and count adds several. "
        "/gm rules and /gm table set up the server. To hide a command that your table never "
        "uses, open Server Settings, then Integrations."
    ),
    "Hiding commands": (
        "With Manage Server and Manage Roles, you can hide a command that your table never uses. "
        "In Discord on a computer, open Server Settings, then Integrations, and choose this bot. "
        "Pick the command, and turn it off for everyone. Administrators still see it. The bot's "
        "host can leave out whole games, with the GAMES setting."
    ),
    "Scenes": (
        "A channel or thread knows who is in it: characters whose players play or choose them "
        "there, and those whom a GM adds with /gm scene. Players can aim at an NPC that is added. "
        "/gm award pays those whose own players have played there this session. /gm table gives a "
        "thread its own clock, so that its night ends no other scene's powers."
    ),
    "The Umbra": (
        "Stepping sideways takes you to the Umbra or back, and your sheet shows where you are. "
        "With the pack option, your packmates in the scene cross too. The bot asks before a blow "
        "across the Gauntlet. A GM can move anyone with /gm state."
    ),
    "Approval": (
        "Where sheets are approved, a player's new sheet is a draft. It cannot fight until it is "
        "submitted with /sheet submit, and a GM presses Approve in /gm review. Send back returns "
        "it with a note, and a player can withdraw it. After approval, ratings and XP change only "
        "by a GM or an approved /xp spend."
    ),
    "Experience": (
        "/xp spend shows a price, and raises a trait or learns a power when you press Confirm. If "
        "the game has no price, give one in price. /xp log lists the XP that you earned and spent."
    ),
    "Recap": (
        "/log with view:recap tells this session in brief, or the last one if nothing has been "
        "played yet. It has only what you may see."
    ),
    "Story time": (
        "Time passes only when a GM says so. /round counts down what lasts for rounds, and "
        "/combat end ends what lasts a combat. /gm time moves on a scene, an hour, a night or a "
        "session, and each includes the shorter ones. For downtime, give days: that many nights "
        "pass, and everyone rests and heals by their own game's rules."
    ),
    "House rules and rulings": (
        "/help lists what is automated in your game, and the rest is played at the table. Where "
        "a book is silent the bot makes a ruling, which your game's page of the manual lists. "
        "/gm rules shows the house rules, and lets a GM change them."
    ),
    "Dice": (
        "/roll takes 3d6+2, d%, 4d6kh3, 1d20 adv, 3d6!, 2d6*5, 7d10>=6, 5d10 t8 f1 and several "
        "rolls at once, then a comment. {pool}/odds gives exact "
        "chances, and /log the history. The faces option enters dice rolled at the table; for "
        "players, that is {player_faces} here."
    ),
    "Secrets": (
        "With the secret option only you see the reply, and only you and the GMs see it in /log. "
        "If a player's secret action changes a sheet, the channel is told that something happened."
    ),
    "Privacy": (
        "The bot stores your Discord id, your characters and a log of play, for this server only. "
        "It cannot read messages. /privacy export gives you a copy and /privacy delete erases it. "
        "A server's data goes 30 days after the bot is removed. /plaintext suits a screen reader."
    ),
}
_MOST_WORDS = 12
_FILLERS = ("the", "of", "to", "in", "on", "an", "is", "it", "and", "for", "not", "no", "their")
MOST_AT_ONCE = 4


def _general(games: Rulebook) -> dict[str, str]:
    """Give the general topics, without what only a game that is turned off has."""
    playable = games.playable.values()
    stocked = [
        game.title
        for game in playable
        if issubclass(game.sheet, FullSheet) and game.sheet.built_in_library()
    ]
    blanks = {
        "libraries": f"the Gifts of {series(stocked, 'and')}, and of " if stocked else "",
        "renown": " and Renown" if games.keeping("glory") else "",
        "moon": ", and /gm moon sets the sky" if games.has_a_moon else "",
        "pool": "/pool rolls d10s against a difficulty. " if games.offers("pool") else "",
    }
    applies = {"The Umbra": any(game.sheet.can_enter_the_umbra for game in playable)}
    return {
        name: re.sub(r"\{(\w+)\}", lambda blank: blanks.get(blank[1], blank[0]), words)
        for name, words in GENERAL.items()
        if applies.get(name, True)
    }


def topics(character: Character | None, games: Rulebook = RULEBOOK) -> dict[str, str]:
    """Return each topic's name and text, with the character's own system first."""
    own = character.sheet.system if character else ""
    rules = {
        f"{system.title}: {name}": words
        for system in sorted(games.playable.values(), key=lambda system: system.id != own)
        for name, words in system.topics.items()
    }
    return rules | _general(games) if character else _general(games) | rules


def topics_for(
    typed: str, character: Character | None, games: Rulebook = RULEBOOK
) -> dict[str, str]:
    """The reader's own system answers if it can, then the general topics, then the others."""
    every = topics(character, games)
    general, listed = [name for name in every if name in GENERAL], [*every]
    system = RULEBOOK.system_of(character.sheet) if character else None
    own = [name for name in every if system and name.rpartition(": ")[0] == system.title]
    names = _named(typed, every, own)
    commands = _commands_of(system, games) if system else {}
    every |= commands
    if meant := [name for name in commands if slug(name.rpartition(": ")[2]) == slug(typed)]:
        names = [*(names or _closest(typed, every, own)), *meant]
    names = names or _closest(typed, every, own, commands)
    for among in (general, listed):
        names = names or _closest(typed, every, among)
    return {name: every[name] for name in names}


def strays(typed: str, found: Iterable[str], character: Character, games: Rulebook) -> bool:
    """Say whether these topics are another game's, though the reader did not ask for that game."""
    own = ("", RULEBOOK.system_of(character.sheet).title)
    named = _named(typed, topics(character, games), ())
    return not named and all(name.rpartition(": ")[0] not in own for name in found)


def _commands_of(system: System[Any], games: Rulebook) -> dict[str, str]:
    """Make a topic of each command from what it declares, so that none can be left without help."""
    lacking = {
        name: f"This game has no /{name}. Use {way}."
        for name, way in system.instead.items()
        if games.offers(name)
    }
    texts = lacking | {name: _about(command) for name, command in system.command_named.items()}
    return {f"{system.title}: /{name}": text for name, text in texts.items()}


def _about(command: Command[Any, Any]) -> str:
    sentences, seen = [command.help or command.action.about], []
    for option, field in typed_fields(command.action).items():
        if (listed := marker_of(field, Suggested)) and listed.values not in seen:
            seen.append(listed.values)
            choices = (
                label if fold(value) in fold(label) else f"{label} ({value})"
                for value, label in listed.values.items()
            )
            sentences.append(f"Its {option} option takes: {'; '.join(choices)}")
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _named(typed: str, every: Iterable[str], own: Iterable[str]) -> list[str]:
    """Find the topics whose whole name, or whose game's name, was typed."""
    aliases = {id: system.title for id, system in RULEBOOK.playable.items()} | {"gm": "Game master"}
    wanted = slug(aliases.get(slug(typed), typed))
    whole = [n for n in every if wanted and wanted in (slug(n), slug(n.rpartition(": ")[0]))]
    return [n for n in own if slug(n.rpartition(": ")[2]) == wanted] + whole


def _closest(typed: str, every: Mapping[str, str], *groups: Iterable[str]) -> list[str]:
    """Find the topics with the most of the typed words.

    An earlier group wins a tie, and after that a word in the heading does.
    """
    stems = [_stem(word) for word in re.findall(r"[^\W\d_]{2,}", fold(typed))[:_MOST_WORDS]]
    telling = [stem for stem in stems if stem not in _FILLERS] or stems

    def found_in(text: str) -> int:
        return sum(bool(re.search(rf"\b{re.escape(stem)}", text.casefold())) for stem in telling)

    fits = {}
    for place, group in enumerate(groups):
        for name in group:
            heading = name.rpartition(": ")[2]
            fits[name] = found_in(f"{heading} {every[name]}"), -place, found_in(heading)
    best = max(fits.values(), default=(0, 0, 0))
    return [name for name, fit in fits.items() if fit == best and best[0]][:MOST_AT_ONCE]


def _stem(word: str) -> str:
    """Cut a word down so that "dodged" finds "dodge", and "snapping" finds "snap"."""
    if len(word) > 4 and word.endswith(("ing", "ed", "es")):
        return word[:4]
    return word.removesuffix("s") if len(word) > 3 else word

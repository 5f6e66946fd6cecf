"""A stat block is read as the game that it names, or else as the game that understands most."""

import re
from typing import Any

from bot.rules.base.errors import Refusal, pick
from bot.rules.base.text import slug
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.registry import Rulebook
from bot.rules.engine.system import System
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.reader.exact import read_pasted
from bot.rules.sheets.reader.games import other_game_in
from bot.rules.sheets.reader.lines import lines_of
from bot.rules.sheets.reading import Reading
from bot.rules.sheets.stand_ins import words_for
from bot.rules.sheets.traits import TraitSheet
from bot.table.transfer.importing import GameReading, ImportSheet
from bot.table.unit_of_work import UnitOfWork

CLOSE = 0.8  # A game that reads this share of what the best one reads is offered too.
_SIGN = 3  # A sign of a game, or its name in the title, counts as this many fields.
_MOST_DOTS = 10
_MOST_WORDS = 9  # A longer “System:” line is a Gift's rules, and not a game's name.
_GAME_LINE = re.compile(r"(?im)^[^\w\n]{0,9}(?:system|game|edition)[*_ ]{0,4}[:=|](.{1,80})$")


def system_called(name: str) -> System[Any]:
    titles = {id: system.title for id, system in RULEBOOK.playable.items()}
    return RULEBOOK.playable[pick(name, titles, "system")]


def kinds(games: Rulebook) -> dict[str, str]:
    """Gather these games' kinds of character."""
    each_game = (words_for(system.sheet, "kind") for system in games.playable.values())
    return {word: label for words in each_game for word, label in words.items()}


def check_may_import(uow: UnitOfWork) -> None:
    uow.rights.require_sheet_rights()


def new_sheet_from(
    reading: Reading, system: System[Any], name: str | None, *, npc: bool, kind: str | None = None
) -> ImportSheet:
    readings = (_as_game(reading, system, kind),)
    return ImportSheet(name=name or reading.name, readings=readings, npc=npc)


def read_stat_block(
    text: str, name: str | None, system: str | None, *, npc: bool, kind: str | None = None
) -> ImportSheet:
    other_game = other_game_in(text)
    named = [system_called(system)] if system else _games_named_in(_GAME_LINE.findall(text)[:5])
    games = named or [*RULEBOOK.playable.values()]
    games = [each for each in games if kind in words_for(each.sheet, "kind")] or games
    read = [(each, read_pasted(text, each.sheet, each.dialect)) for each in games]
    scores = {game.id: _score(game, reading, text) for game, reading in read}
    read.sort(key=lambda pair: scores[pair[0].id], reverse=True)
    (best, reading), *others = read
    if other_game and not (system or kind or _is_surely(best, reading)):
        raise Refusal(
            f"That looks like a character for {other_game}, which this bot does not run. "
            "To bring it in anyway, give the system option."
        )
    most = scores[best.id][0]
    if not (most or (named and reading.values)):
        raise reading.fault or Refusal(
            "There are no traits in that. Write them like “Str 3, Dexterity: 4, Brawl ●●●○○”."
        )
    close = [(g, r) for g, r in others if scores[g.id][0] >= most * CLOSE and not r.fault]
    return ImportSheet(
        name=name or reading.name,
        readings=tuple(_as_game(r, game, kind) for game, r in [(best, reading), *close]),
        npc=npc,
        game_guessed=any(scores[game.id][0] == most for game, _ in close),
    )


def _as_game(reading: Reading, system: System[Any], kind: str | None) -> GameReading:
    if kind and kind not in words_for(system.sheet, "kind"):
        reading.remarks.append(f"{system.title} has no such kind as {kind}, so that is ignored.")
    elif kind:
        reading.values["kind"] = kind
    return GameReading.of(reading, system)


def _games_named_in(lines: list[str]) -> list[System[Any]]:
    """A line that names no game we know is left to the reader."""
    phrases: set[str] = set()
    for line in lines:
        words = re.findall(r"[^\W_]+", line)
        ends = range(len(words) + 1) if len(words) <= _MOST_WORDS else ()
        runs = ("".join(words[start:end]) for end in ends for start in range(end))
        # Among other words, “MET” is a game and “met” is not.
        phrases |= {
            slug(run) for run in runs if run[3:] or not run.isalpha() or run[1:] != run[1:].lower()
        }
        phrases.add(slug(line))
    games = RULEBOOK.playable.values()
    return [g for g in games if phrases.intersection(map(slug, (g.id, g.title, *g.also_called)))]


def _score(system: System[Any], reading: Reading, text: str) -> tuple[int, int]:
    """Every game has notes and powers, so only its own fields count. Then the fewest gaps win."""
    model, values = system.sheet, reading.values
    own = (model.editable().keys() - FullSheet.model_fields.keys()) & values.keys()
    groups = [*model.groups.values()] if issubclass(model, TraitSheet) else []
    dotted = own.intersection(key for keys in groups for key in keys)
    fitting = {key for key in dotted if values[key] <= _MOST_DOTS}
    has_attributes = any(fitting.intersection(keys) for keys in groups[:3])
    # Any game can have Brawl or Stealth, so Abilities with no Attributes say little.
    points = len(own - dotted) + (len(fitting) if has_attributes else min(len(dotted), 2))
    signs = sum(bool(re.search(sign, text, re.IGNORECASE)) for sign in system.dialect.signs)
    signs += system in _games_named_in([line.text[:80] for line in lines_of(text)[:3]])
    return points and points + _SIGN * signs, -len(system.asks - values.keys())


def _is_surely(system: System[Any], reading: Reading) -> bool:
    """Other games share Attributes and a pool, but not an auspice or a second pool."""
    pools = [each for each in system.sheet.spendable if each.field in reading.values]
    return len(pools) > 1 or any(
        slug(str(value)) in map(slug, words_for(system.sheet, field))
        for field, value in reading.values.items()
    )

"""Buttons. An id only points at something stored: every press is checked again at the table."""

from enum import StrEnum
from typing import NamedTuple

from bot.rules.character import Character, Prompt
from bot.rules.situation import Combat


class Verb(StrEnum):
    PRESS = "p"
    ANSWER = "a"
    JOIN = "j"
    ROUND = "r"
    END = "e"
    MY_VIEW = "m"
    DETAILS = "d"
    SHEETS = "s"
    CARDS = "c"
    LOG = "l"
    NIGHT = "n"
    TALLY = "t"


class Key(NamedTuple):
    label: str
    id: str
    primary: bool = False
    new_row: bool = False


def key(label: str, verb: Verb, *arguments: object, primary: bool = False) -> Key:
    return Key(label, ":".join(map(str, (verb, *arguments))), primary)


def prompt_keys(
    character: Character, prompt: Prompt, *, named: bool, secret: bool = False
) -> list[Key]:
    return [
        key(
            f"{button.label} ({character.name})" if named else button.label,
            Verb.PRESS,
            *(character.id, prompt.action, index, int(secret), prompt.key),
            primary=bool(prompt.owed),
        )
        for index, button in enumerate(prompt.buttons)
    ]


def board_keys(combat: Combat) -> list[Key]:
    return [
        key("Join", Verb.JOIN, combat.id)._replace(new_row=True),
        key("Next round", Verb.ROUND, combat.id, combat.round, primary=True),
        key("End", Verb.END, combat.id),
        key("My choices", Verb.MY_VIEW, combat.id),
    ]


def page_keys(number: int, more: bool, verb: Verb, *arguments: object) -> list[Key]:
    back = [key("Previous page", verb, number - 1, *arguments)] if number > 1 else []
    return back + ([key("Next page", verb, number + 1, *arguments)] if more else [])

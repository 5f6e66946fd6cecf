"""These are a reply's buttons and selects, before they are laid out for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.text import qualified
from bot.table.history.visibility import SeenCharacter, SeenPrompt
from bot.ui import ids


class Button(NamedTuple):
    label: str
    id: ids.Id
    primary: bool = False
    new_row: bool = False


class MenuOption(NamedTuple):
    label: str
    value: int
    about: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    id: ids.Id
    options: Sequence[MenuOption]
    most: int = 1


def prompt_buttons(
    character: SeenCharacter,
    prompt: SeenPrompt,
    *,
    named: bool,
    secret: bool = False,
    in_place: bool = False,
) -> list[Button]:
    which = ": ".join(filter(None, (character.name if named else "", prompt.about)))
    who, action = character.id, prompt.action
    kind = ids.PressInPlace if in_place else ids.Press
    return [
        Button(
            qualified(label, which),
            kind(who=who, offered_in=action, index=at, secret=secret, key=prompt.key),
            primary=bool(prompt.owed),
        )
        for at, label in prompt.labels.items()
    ]


def page_buttons(shown: ids.Page, *, more: bool) -> list[Button]:
    buttons = []
    if shown.page > 1:
        buttons.append(Button("Previous page", shown.model_copy(update={"page": shown.page - 1})))
    if more:
        buttons.append(Button("Next page", shown.model_copy(update={"page": shown.page + 1})))
    return buttons

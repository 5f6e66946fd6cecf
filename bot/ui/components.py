"""These are a reply's buttons and selects, before they are laid out for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.text import qualified
from bot.table.history.visibility import SeenCharacter, SeenPrompt
from bot.ui import ids

MOST_OPTIONS = 25


class Button(NamedTuple):
    label: str
    id: ids.Id
    primary: bool = False
    new_row: bool = False


class MenuOption(NamedTuple):
    label: str
    value: int | ids.MoreOptions
    about: str = ""
    chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    id: ids.Id
    options: Sequence[MenuOption]
    most: int = 1


def page_of(menu: Menu, shown: ids.MoreOptions) -> Menu:
    """Fit a long select. What is chosen stays on every page, and the last option turns it."""
    if len(menu.options) <= MOST_OPTIONS:
        return menu
    chosen = [each for each in menu.options if each.chosen]
    rest = [each for each in menu.options if not each.chosen]
    room = MOST_OPTIONS - len(chosen) - 1
    pages = [rest[start : start + room] for start in range(0, len(rest), room)]
    page = shown.page % len(pages) if shown.menu == menu.id.letter else 0
    following = shown.model_copy(update={"menu": menu.id.letter, "page": page + 1})
    more = MenuOption("More…", following, f"This is page {page + 1} of {len(pages)}")
    return menu._replace(options=[*chosen, *pages[page], more])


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

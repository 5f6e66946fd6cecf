"""These are a reply's buttons and selects, before they are laid out for Discord."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.text import clip, qualified
from bot.table.history.seen_characters import SeenCharacter, SeenPrompt
from bot.ui import ids

MOST_OPTIONS = 25
MOST_BUTTONS = 8  # More than this fill a phone's screen.
LONGEST_LABEL = 56  # A phone wraps a longer one to three lines.
UNDER_ACT = "Any buttons that do not fit are under **Act**, and in `/sheet show`."
Offer = tuple[SeenCharacter, SeenPrompt]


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
    kind: type[ids.Press] = ids.Press,
) -> list[Button]:
    which = ": ".join(filter(None, (character.name if named else "", prompt.about)))
    who, action = character.id, prompt.action
    return [
        Button(
            _label(label, which),
            kind(who=who, offered_in=action, index=at, secret=secret, key=prompt.key),
            primary=bool(prompt.owed),
        )
        for at, label in prompt.labels.items()
    ]


def _label(label: str, which: str) -> str:
    """Shorten what the button is about before its price. A number tells twins apart."""
    room = max(12, LONGEST_LABEL - len(label) - len(" ()"))
    if len(which) > room:
        start, mark, number = which.rpartition(" #")
        which = (
            clip(start, room - len(mark + number)) + mark + number if mark else clip(which, room)
        )
    return qualified(label, which)


def defend_button(character: SeenCharacter, action: int, *, named: bool) -> Button:
    label = _label("Defend", character.name if named else "")
    return Button(label, ids.Defend(action=action, who=character.id), primary=True)


def one_of_a_volley(character: SeenCharacter, prompt: SeenPrompt) -> bool:
    """Several blows from one action share a Defend button, wherever they are offered."""
    blows = (each for each in character.prompts if each.is_a_blow and each.action == prompt.action)
    return prompt.is_a_blow and len([*blows]) > 1


def fitting(groups: Sequence[Sequence[Button]], room: int) -> list[Button]:
    """Keep each choice whole or leave it out, unless the first is too long by itself."""
    kept: list[Button] = []
    for group in groups:
        if len(kept) + len(group) <= room or (not kept and len(group) > MOST_BUTTONS - 2):
            kept += group
    return kept[:room]


def without_repeats(groups: Sequence[list[Button]]) -> list[list[Button]]:
    return [*{str(group[0].id): group for group in groups}.values()]


def page_buttons(shown: ids.Page, *, more: bool) -> list[Button]:
    buttons = []
    if shown.page > 1:
        buttons.append(Button("Previous page", shown.model_copy(update={"page": shown.page - 1})))
    if more:
        buttons.append(Button("Next page", shown.model_copy(update={"page": shown.page + 1})))
    return buttons

"""A reply is packed into messages that are always within Discord's limits."""

import io
import re
import textwrap
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO, Any, NamedTuple, cast

import discord

from bot.rules.base.text import clip, count
from bot.rules.dice.outcomes import Tone
from bot.ui import ids
from bot.ui.components import Button, Menu
from bot.ui.drawing.typesetting import Drawing
from bot.ui.render.markup import member, small

CONTENT_LIMIT, DISPLAY_LIMIT = 2_000, 4_000
LABEL_LIMIT, OPTION_LIMIT, ROW_WIDTH, ROWS = 80, 100, 5, 5
MOST_PICTURES, DESCRIPTION_LIMIT = 10, 1_024
_LONGEST_LINE = 900  # A line this long fits a message, even at two units a character.
_LINES_BESIDE_A_PORTRAIT = 2
_STYLED_LINE = re.compile(r"^(?:#+|-#) ", re.MULTILINE)  # Plain text has no such line.
_COLOURS = {Tone.GOOD: 0x3BA55D, Tone.TENSE: 0xF0B232, Tone.BAD: 0xDA373C, Tone.PLAIN: 0x80848E}
_COLOURS[Tone.BOTCH] = _COLOURS[Tone.BAD]

Message = dict[str, Any]  # These are the keyword arguments of discord.py's `send`.


class Illustration(NamedTuple):
    """An illustration can take the place of a reply's text, once it is drawn."""

    drawing: Drawing
    descriptions: Sequence[str]  # Each page of the drawing has one, as its alternative text.
    caption: list[str]  # These lines of Markdown give the main figures in words.


class Picture(NamedTuple):
    png: bytes
    description: str


@dataclass
class Reply:
    panels: list[list[str]]  # Each panel is lines of Markdown, and a rule divides the panels.
    plain: bool
    private: bool = True
    tone: Tone = Tone.PLAIN
    footer: str = ""
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    mentions: Sequence[int] = ()
    only_told: Sequence[int] = ()  # These are among `mentions`, but play does not wait for them.
    waits: bool = True  # The reply ends by naming those it mentions, and saying why.
    portrait: str = ""  # This is the address of a picture, which goes beside the first lines.
    files: dict[str, IO[bytes]] = field(default_factory=dict)
    illustration: Illustration | None = None
    pictures: Sequence[Picture] = ()
    in_figures: "Reply | None" = None  # This is sent if Discord will not take the pictures.
    replaces: bool = False  # The reply takes the place of the message that was pressed.
    in_components: bool = False  # A message with components cannot go back to being text.

    @property
    def is_plain_text(self) -> bool:
        return self.plain and not self.in_components

    @property
    def is_content(self) -> bool:
        """A phone's notification shows only content, so a reply that calls someone is sent as that.

        Its first edit gives it the usual frame.
        """
        calls = bool(self.mentions) and not self.in_components
        return self.is_plain_text or (calls and len(_packed(self, CONTENT_LIMIT)) == 1)

    def fits_one_message(self) -> bool:
        return len(_texts(self)) == 1 and len(self.menus) + len(_rows(self.buttons)) <= ROWS

    def fingerprint(self) -> int:
        return hash(
            str((self.panels, self.footer, self.buttons, self.menus, self.mentions, self.portrait))
        )


def notice(*lines: str, private: bool = True, footer: str = "") -> Reply:
    return Reply([[*lines]], plain=True, private=private, footer=footer)


def first_that_fits(replies: Iterable[Reply]) -> Reply:
    """Return the first reply that fits one message, or else the last.

    That one is cut short if it has a Details button, and otherwise runs on into more messages.
    """
    for reply in replies:
        if reply.fits_one_message():
            return reply
    details = any(type(each.id) is ids.Details and each.id.actions for each in reply.buttons)
    return cut_to_fit(reply) if details else reply


def cut_to_fit(reply: Reply) -> Reply:
    """Leave out the middle, as the start says what was done and the end says where that leaves it.

    Only a reply that is one message can be kept up to date.
    """
    if reply.fits_one_message():
        return reply
    if len(reply.menus) + len(_rows(reply.buttons)) > ROWS:
        close = [each._replace(new_row=False) for each in reply.buttons]
        reply = replace(reply, buttons=close[: (ROWS - len(reply.menus)) * ROW_WIDTH])
    lines = [line for panel in reply.panels for line in panel]

    def without(cut: int) -> Reply:
        start = (len(lines) - cut) // 2
        gap = f"… {count(cut, 'more line')}: see /log."
        shorter = [*lines[:start], gap, *lines[start + cut :]]
        return replace(reply, panels=[shorter]) if cut else reply

    return without(
        bisect_left(range(len(lines)), True, key=lambda n: without(n).fits_one_message())
    )


def is_plain_text(message: discord.Message) -> bool:
    """Read `Reply.is_plain_text` back from a message that was sent."""
    return not (message.flags.components_v2 or _STYLED_LINE.search(message.content))


def messages(reply: Reply) -> Iterator[Message]:
    """Yield each message to send. The buttons go with the last of the text."""
    texts = _texts(reply)
    rows: list[list[Any]] = [[_select(menu)] for menu in reply.menus]
    rows += [[*map(_button, row)] for row in _rows(reply.buttons)]
    files = (_upload(name, file) for name, file in reply.files.items())
    for position, panels in enumerate(texts, 1):
        last = position == len(texts)
        pictures = _attached(reply.pictures) if last else []
        lay_out = _as_content if reply.is_content else partial(_as_components, reply, pictures)
        message = lay_out(panels, rows[:ROWS] if last else [])
        if reply.mentions and last and reply.is_content:
            message |= _pinging(reply.mentions)
        if reply.files and last:
            message["files"] = [next(files)]
        yield message
    for file in files:  # The upload limit is for a whole message.
        yield {"content": "The next part:", "files": [file]}
    for start in range(ROWS, len(rows), ROWS):
        yield _as_content(["More buttons:"], rows[start : start + ROWS])
    if reply.mentions and not reply.is_content:
        yield {"content": f"{_calling(reply)}, above."} | _pinging(reply.mentions)


def _calling(reply: Reply) -> str:
    awaited = [id for id in reply.mentions if id not in reply.only_told]
    calls = {"Waiting for": awaited, "News for": reply.only_told}
    return " · ".join(" ".join([why, *map(member, who)]) for why, who in calls.items() if who)


def _pinging(members: Sequence[int]) -> Message:
    users = [discord.Object(id) for id in members]
    return {"allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users)}


def _upload(name: str, file: IO[bytes]) -> discord.File:
    file.seek(0)
    return discord.File(cast(io.BufferedIOBase, file), name)


def _attached(pictures: Sequence[Picture]) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(png), f"chart-{n}.png", description=clip(words, DESCRIPTION_LIMIT))
        for n, (png, words) in enumerate(pictures, 1)
    ]


def _as_content(panels: list[str], rows: Sequence[list[Any]]) -> Message:
    view = discord.ui.View(timeout=None)
    for position, row in enumerate(rows):
        for item in row:
            item.row = position
            view.add_item(item)
    view.stop()  # Presses are routed by id, so discord.py need not keep the view in memory.
    return {"content": "\n".join(panels)} | ({"view": view} if rows else {})


def _as_components(
    reply: Reply, pictures: list[discord.File], panels: list[str], rows: Sequence[list[Any]]
) -> Message:
    items: list[Any] = []
    for panel in panels:
        if items and not reply.plain:
            items.append(discord.ui.Separator())
        if reply.portrait and not (items or reply.plain):
            items += _beside_portrait(panel, reply.portrait)
        else:
            items.append(discord.ui.TextDisplay(panel))
    # Pictures that share a gallery are cropped to tiles, so each has its own.
    shown = (discord.MediaGalleryItem(each, description=each.description) for each in pictures)
    items += map(discord.ui.MediaGallery, shown)
    items += [discord.ui.ActionRow(*row) for row in rows]
    if not reply.plain:
        items = [discord.ui.Container(*items, accent_colour=_COLOURS[reply.tone])]
    view = discord.ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return {"view": view} | ({"files": pictures} if pictures else {})


def _beside_portrait(panel: str, address: str) -> list[Any]:
    """Only the heading shares its width, since a phone has none to spare for the dice."""
    lines = panel.split("\n")
    heading, rest = lines[:_LINES_BESIDE_A_PORTRAIT], "\n".join(lines[_LINES_BESIDE_A_PORTRAIT:])
    picture: Any = discord.ui.Thumbnail(address, description="The character's portrait")
    section: Any = discord.ui.Section("\n".join(heading).strip(), accessory=picture)
    return [section, *([discord.ui.TextDisplay(rest)] if rest.strip() else [])]


def _texts(reply: Reply) -> list[list[str]]:
    return _packed(reply, CONTENT_LIMIT if reply.is_content else DISPLAY_LIMIT)


def _packed(reply: Reply, room: int) -> list[list[str]]:
    """Share the text out into messages, and return the panels of each."""
    panels = [panel for panel in reply.panels if panel]
    last = [*panels.pop()] if panels else []
    if reply.mentions and reply.waits:
        last.append(_calling(reply))
    if reply.footer:
        last.append(reply.footer if reply.plain else small(reply.footer))
    packed: list[list[str]] = [[]]
    used = 0
    for panel in (*panels, last):
        begins = True
        for line in (piece for whole in panel for piece in _pieces(whole)):
            size = len(line.encode("utf-16-le")) // 2 + 1  # Discord counts UTF-16 units.
            if used + size > room:
                packed.append([])
                used, begins = 0, True
            if not begins:
                packed[-1][-1] += "\n" + line
            elif line:
                packed[-1].append(line)
                begins = False
            used += size
    return packed


def _pieces(line: str) -> list[str]:
    return [line] if len(line) <= _LONGEST_LINE else textwrap.wrap(line, _LONGEST_LINE)


def _rows(buttons: Sequence[Button]) -> list[list[Button]]:
    rows: list[list[Button]] = []
    for each in buttons:
        if not rows or each.new_row or len(rows[-1]) == ROW_WIDTH:
            rows.append([])
        rows[-1].append(each)
    return rows


def _button(each: Button) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle.primary if each.primary else discord.ButtonStyle.secondary
    label = clip(each.label, LABEL_LIMIT)
    return discord.ui.Button(label=label, custom_id=str(each.id), style=style)


def _select(menu: Menu) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clip(option.label, OPTION_LIMIT),
            value=str(option.value),
            description=clip(option.about, OPTION_LIMIT) or None,
            default=option.chosen,
        )
        for option in menu.options
    ]
    return discord.ui.Select(
        custom_id=str(menu.id),
        placeholder=clip(menu.placeholder, OPTION_LIMIT),
        options=options,
        max_values=min(menu.most, len(options)),
    )

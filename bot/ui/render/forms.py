from collections.abc import Sequence
from typing import Any, NamedTuple

import discord

from bot.rules.base.errors import Refusal
from bot.rules.base.text import NAME_LIMIT, clip, label_of
from bot.rules.engine.registry import Rulebook
from bot.table.approval.reviewing import LONGEST_NOTE, NOTE
from bot.table.transfer.sheet_editing import Draft, draft_of
from bot.table.unit_of_work import UnitOfWork, Who
from bot.ui import ids

BOX_LIMIT, MOST_BOXES, TITLE_LIMIT = 4_000, 5, 45
_ROOM_TO_TYPE = 500


class TextForm(NamedTuple):
    title: str
    id: ids.PasteForm | ids.PasteKindForm | ids.EditForm | ids.BlanksForm
    boxes: Sequence[str]
    labels: Sequence[str] = ()  # With these, each box is one short line that must be filled.
    name: str = ""  # A paste's name has a box of its own, so that it outranks one in the text.
    example: str = ""


def paste_form(
    games: Rulebook, name: str = "", system: str = "", *, npc: bool = False, kind: str = ""
) -> TextForm:
    game = games.playable.get(system) or next(iter(games.playable.values()))
    plain = ids.PasteForm(npc=npc, system=system)
    id = ids.PasteKindForm(npc=npc, system=system, kind=kind) if kind else plain
    return TextForm("Paste a stat block", id, ["", ""], name=name, example=game.example_sheet)


def blanks_form(pressed: ids.OpenBlanks) -> TextForm:
    labels = [*map(label_of, pressed.blanks.split(",")[:MOST_BOXES])]
    title = "Send back" if pressed.blanks == NOTE else "What is missing"
    return TextForm(title, ids.BlanksForm(**dict(pressed)), [""] * len(labels), labels)


def edit_form(draft: Draft) -> TextForm:
    boxes = [""]
    for line in draft.text.splitlines(keepends=True):
        if len(boxes[-1] + line) > BOX_LIMIT - _ROOM_TO_TYPE:
            boxes.append("")
        boxes[-1] += line
    if len(boxes) > MOST_BOXES:
        raise Refusal("That sheet is too long for Discord's form. Use /sheet set and /power add.")
    id = ids.EditForm(who=draft.character, version=draft.version)
    return TextForm(f"Edit {draft.name}", id, boxes)


def sheet_form(uow: UnitOfWork, who: Who) -> TextForm:
    """A member who has no sheet to edit gets the form for pasting one."""
    draft = draft_of(uow, who)
    return edit_form(draft) if draft else paste_form(uow.games)


def modal(form: TextForm, interaction: int) -> discord.ui.Modal:
    id = form.id.model_copy(update={"opened": interaction})
    made = discord.ui.Modal(title=clip(form.title, TITLE_LIMIT), custom_id=str(id))
    for position, text in enumerate(form.boxes):
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"{interaction}:{position}",
            style=discord.TextStyle.paragraph,
            default=text or None,
            placeholder=None if position else form.example or None,
            required=not position,
            max_length=BOX_LIMIT,
        )
        label = "The rest, if any" if position else "Stat block"
        if form.labels:
            label = clip(form.labels[position], TITLE_LIMIT)
            box.style, box.required, box.max_length = discord.TextStyle.short, True, NAME_LIMIT
            if label == label_of(NOTE):
                box.style, box.max_length = discord.TextStyle.paragraph, LONGEST_NOTE
        made.add_item(discord.ui.Label(text=label, component=box))
    if form.name:
        box = discord.ui.TextInput(
            custom_id=f"{interaction}:name",
            default=form.name,
            required=False,
            max_length=NAME_LIMIT,
        )
        made.add_item(discord.ui.Label(text="Name", component=box))
    made.stop()  # It is routed by its id, so discord.py need not keep it in memory.
    return made


def text_in(submitted: discord.Interaction) -> str:
    return "\n".join(boxes_in(submitted))


def boxes_in(submitted: discord.Interaction) -> list[str]:
    data: Any = submitted.data
    rows = data.get("components", ())
    boxes = (box for row in rows for box in row.get("components") or [row["component"]])
    return [str(box.get("value") or "") for box in boxes]

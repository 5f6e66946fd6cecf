from collections.abc import Sequence
from typing import Any, NamedTuple

import discord

from bot.rules.base.errors import Refusal
from bot.rules.base.text import clip
from bot.table.transfer.sheet_editing import Draft
from bot.ui import ids

BOX_LIMIT, MOST_BOXES, TITLE_LIMIT = 4_000, 5, 45
_ROOM_TO_TYPE = 500
_EXAMPLE = "Name: Mara\nAuspice: Ahroun\nStr 3, Dex 4 (Lithe), Sta 3\nBrawl ●●●○○, Rage 5"


class TextForm(NamedTuple):
    title: str
    id: ids.PasteForm | ids.EditForm
    boxes: Sequence[str]


def paste_form(name: str = "", system: str = "", *, npc: bool = False) -> TextForm:
    start = f"Name: {name}\n" if name else ""
    return TextForm("Paste a stat block", ids.PasteForm(npc=npc, system=system), [start, ""])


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


def modal(form: TextForm, interaction: int) -> discord.ui.Modal:
    id = form.id.model_copy(update={"opened": interaction})
    made = discord.ui.Modal(title=clip(form.title, TITLE_LIMIT), custom_id=str(id))
    for position, text in enumerate(form.boxes):
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=f"{interaction}:{position}",
            style=discord.TextStyle.paragraph,
            default=text or None,
            placeholder=None if position else _EXAMPLE,
            required=not position,
            max_length=BOX_LIMIT,
        )
        label = "The rest, if any" if position else "Stat block"
        made.add_item(discord.ui.Label(text=label, component=box))
    made.stop()  # It is routed by its id, so discord.py need not keep it in memory.
    return made


def text_in(submitted: discord.Interaction) -> str:
    data: Any = submitted.data
    rows = data.get("components", ())
    boxes = (box for row in rows for box in row.get("components") or [row["component"]])
    return "\n".join(str(box.get("value") or "") for box in boxes)

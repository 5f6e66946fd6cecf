"""A sheet can be written to a file, and read back from one."""

import json
import re
from typing import Any

from bot.rules.base.errors import Refusal, check_size, decoded, validated
from bot.rules.base.text import quoted
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.character import Character
from bot.table.commands.characters import NewSheet, actor
from bot.table.commands.request import Request
from bot.table.history.seen_characters import as_known_to
from bot.table.history.visibility import viewer_of
from bot.table.transfer.stat_blocks import new_sheet_from, read_stat_block, system_called
from bot.table.unit_of_work import UnitOfWork, Who
from migrations.format_1 import sheets as format_1
from migrations.format_2 import sheets as format_2

FORMAT = 3
MAX_FILE_BYTES = 1 << 20
MOST_VALUES, MOST_OWN_VALUES = 50_000, 10_000
PASTE_IT = "Copy its text, type /sheet import with no file, and paste it there."

# These are the first bytes of PDF, PNG, JPEG, GIF, WebP, HEIC, and Word's three formats.
_DOCUMENT = re.compile(
    rb"(?s)\s{0,9}%PDF|\x89PNG|\xff\xd8\xff|GIF8|RIFF|.{4}ftyp|PK\x03\x04|\xd0\xcf\x11|\{\\rtf"
)
# The form for pasting begins with the name, if one was given.
_NAME_ABOVE_JSON = re.compile(r'Name: (.{1,200})\n(?=\s*+(?:```\w*+\s*+)?\{\s*+")')


def exported(character: Character) -> dict[str, Any]:
    head: dict[str, Any] = {"format": FORMAT, "name": character.name, "npc": character.npc}
    if lines := character.approval.lines():
        head["approval"] = lines
    # A file holds what was typed. What the bot or the server made of it is worked out again.
    derived: Any = {"powers": {"__all__": {"plan"}}, "shared_entries": True}
    sheet = character.sheet.model_dump(mode="json", exclude=derived)
    return head | {"system": character.sheet.system} | sheet


def export_file(uow: UnitOfWork, who: Who) -> bytes:
    character = as_known_to(viewer_of(uow), uow.present(actor(uow, who)))
    if character.sheet.system not in RULEBOOK.playable:
        raise Refusal(f"{character.name} is an extra, and has no sheet to export.")
    # The file is pure ASCII, so that no editor's choice of code page can change a name.
    return json.dumps(exported(character), indent=2).encode() + b"\n"


def read_sheet_file(
    data: bytes,
    name: str | None,
    npc: bool | None,
    system: str | None = None,
    kind: str | None = None,
) -> Request:
    if _DOCUMENT.match(data):
        raise Refusal(f"The bot cannot read a PDF, a picture or a Word file. {PASTE_IT}")
    text = decoded(data, f"That file is not text. {PASTE_IT}")
    return read_sheet_text(text, name, npc, system, kind)


def read_sheet_text(
    text: str, name: str | None, npc: bool | None, system: str | None, kind: str | None
) -> Request:
    """Read the bot's own JSON, another program's JSON, or a stat block."""
    if named := _NAME_ABOVE_JSON.match(text):
        name, text = name or named[1].strip(), text[named.end() :]
    text = re.sub(r"(?i)\A```(?:json|ya?ml|te?xt|md|markdown)?", "", text.strip()).strip("`")
    if not (
        re.match(r"\s*(\{(?![{|])|\[\W|\[\d)", text) or re.search(r'"(format|system)": ?', text)
    ):
        return read_stat_block(text, name, system, npc=bool(npc), kind=kind)
    # Every value in JSON but the first comes after a comma or an opening bracket.
    values = sum(map(text.count, ",[{"))
    check_size("That file cannot be read. JSON", values, MOST_VALUES, "commas and brackets")
    try:
        fields = json.loads(text, object_pairs_hook=_without_repeats)
        # JSON can spell half of a character, such as \ud800, which nothing can store.
        json.dumps(fields, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That file is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg}. Export it again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("That file cannot be read as JSON. Export it again.") from None
    if isinstance(fields, dict) and "format" in fields:
        check_size("An exported sheet", values, MOST_OWN_VALUES, "commas and brackets")
        return _own_export(fields, name, npc)
    for each in RULEBOOK.playable.values() if isinstance(fields, dict) else ():
        if reading := each.read_foreign(fields):
            return new_sheet_from(reading, each, name, npc=bool(npc), kind=kind)
    raise Refusal(
        "format is missing, so that is not a file from /sheet export, and it is no actor from "
        "Foundry's WoD20 system."
    )


def _own_export(fields: dict[str, Any], name: str | None, npc: bool | None) -> NewSheet:
    if (version := str(fields.pop("format"))) not in ("1", "2", str(FORMAT)):
        raise Refusal(
            f"format must be 1, 2 or {FORMAT}. A file from a newer Ragebot needs that release."
        )
    head: dict[str, Any] = {key: fields.pop(key) for key in ("name", "npc") if key in fields}
    head |= {key: value for key, value in (("name", name), ("npc", npc)) if value is not None}
    fields.pop("approval", None)  # Only a GM approves a sheet, whatever its file says.
    system = system_called(str(fields.pop("system", "")))
    if version == "1":
        fields = format_1.upgraded_sheet(fields)
    if version in ("1", "2"):
        fields = format_2.upgraded_sheet(fields)
    sheet = validated(system.sheet, _as_typed(fields))
    return validated(NewSheet, head | {"sheet": sheet, "imported": True})


def _as_typed(fields: dict[str, Any]) -> dict[str, Any]:
    """Drop what an export leaves out, or a file could make a power do more than it says."""
    typed = {name: value for name, value in fields.items() if name != "shared_entries"}
    if isinstance(powers := typed.get("powers"), list):
        typed["powers"] = [
            {k: v for k, v in each.items() if k != "plan"} if isinstance(each, dict) else each
            for each in powers
        ]
    return typed


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Refusal(f"{quoted(key)} is in that file twice. Keep one.")
        fields[key] = value
    return fields

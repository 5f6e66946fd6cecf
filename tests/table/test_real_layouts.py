"""Sheets in the layouts that people use. A model that had not seen the reader wrote them."""

import json
import re
from pathlib import Path

import pytest

from bot.rules.base.text import slug
from bot.rules.sheets.traits import TraitSheet
from bot.rules.sheets.writing import lasting_fields, stat_block
from bot.table.transfer.stat_blocks import read_stat_block

LAYOUTS = Path(__file__).parent.parent / "fixtures" / "sheets" / "layouts"


def number_on(sheet, label):
    if tracks := [each.size for each in sheet.boxes() if slug(each.name) == slug(label)]:
        return tracks[0]
    names = {slug(name): name for name in sheet.editable()} | dict(sheet.other_names)
    names |= {slug(sheet.field_label(name)): name for name in sheet.editable()}
    if field := names.get(slug(label)) or names.get(f"{slug(label)}pool"):
        return getattr(sheet, f"{field}_max", None) or getattr(sheet, field)
    own = sheet.own_traits | sheet.own_pools
    return next((n for name, n in own.items() if slug(name) == slug(label)), None)


def plain_name(name):
    """A deed name in the middle of a name may stay there."""
    return slug(re.sub(r' ["“].*["”]', "", name))


def differences(text, expected):
    request = read_stat_block(text, None, None, npc=False)
    sheet, said = request.sheet, expected.get
    yield "system", sheet.system, said("system")
    yield "name", plain_name(request.name), plain_name(said("name") or "")
    if said("kind") and "kind" in sheet.editable():
        yield "kind", sheet.kind, said("kind")
    for field, words in said("text", {}).items():
        yield field, slug(str(getattr(sheet, field, ""))), slug(words)
    for label, rating in said("ratings", {}).items():
        yield label, number_on(sheet, label), rating
    gauges = {slug(each.name): [each.current, each.maximum] for each in sheet.gauges()}
    for label, (left, most) in said("pools", {}).items():
        size = number_on(sheet, label)  # A track arrives unhurt.
        yield label, gauges.get(slug(label)) or [left, size], [left, most]
    for label, words in said("specialties", {}).items() if isinstance(sheet, TraitSheet) else ():
        found = sheet.specialties_in(sheet.traits_called(label)[:1])
        yield f"{label} specialty", slug("".join(found)), slug(words)
    powers = {slug(each.name): each for each in sheet.powers}
    for power in said("powers", ()):
        found = powers.pop(slug(power["name"]), None)
        read = found and (found.kind.value, found.level if power.get("level") else None)
        yield power["name"], read, (power["kind"], power.get("level") or None)
    yield "other powers", [*powers], []
    gear = [each.name for each in getattr(sheet, "gear", ())]
    whole = slug_of_all(json.dumps(sheet.model_dump(mode="json"), ensure_ascii=False))
    for phrase in (*said("gear", ()), *said("kept", ())):
        yield f"{phrase} in {gear}", slug(phrase) in whole, True
    known = {slug(label) for label in (*said("ratings", {}), *said("pools", {}))}
    yield (
        "other traits",
        [n for n in sheet.own_traits | sheet.own_pools if slug(n) not in known],
        [],
    )


def slug_of_all(text):
    return "".join(slug(word) for word in text.split())


@pytest.mark.parametrize("path", sorted(LAYOUTS.glob("*.txt")), ids=lambda path: path.stem)
def test_the_sheet_arrives_whole(path):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    compared = differences(path.read_text("utf-8"), expected)
    assert [each for each in compared if each[1] != each[2]] == []


@pytest.mark.parametrize("path", sorted(LAYOUTS.glob("*.txt")), ids=lambda path: path.stem)
def test_its_edit_form_makes_the_same_sheet_when_pasted_as_a_new_one(path):
    sheet = read_stat_block(path.read_text("utf-8"), None, None, npc=False).sheet
    again = read_stat_block(stat_block("Twin", sheet), None, None, npc=False).sheet
    assert again.system == sheet.system
    assert [f for f in lasting_fields(sheet) if getattr(again, f) != getattr(sheet, f)] == []

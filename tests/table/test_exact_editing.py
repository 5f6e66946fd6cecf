"""The edit form changes what the player changed in it, and nothing else."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, tidy
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.powers import Power
from bot.rules.sheets.writing import labels, stat_block
from bot.table.transfer.sheet_editing import Draft, Opened, read_edit
from bot.ui.render.forms import BOX_LIMIT, edit_form

STARTS = {
    "apocalypse": {"auspice": "ahroun"},
    "werewolf5": {"auspice": "ahroun"},
    "larp": {"auspice": "ahroun"},
    "bluemountain": {"auspice": "ahroun", "willpower": 50, "primal_urge": 20},
    "heroes": {"st": 12, "dx": 11, "iq": 9, "en": 3},
    "dragonwarriors": {"rank": 1, "intelligence": 9, "attack": 13, "defence": 6, "hp": 12},
}
ODD = ["1920s", "9mm", "Lore (Wyrm)", "AK-47", "Notes", "Tribe", "**x**", "none", "Rage: 5"]
marks = st.text("ab 1,;|\"'\\:()[]*_`#●-é", min_size=1, max_size=12)
words = (st.sampled_from(ODD) | marks).map(tidy).filter(fold)
powers = st.builds(Power, name=words, note=st.just("") | words, kind=st.sampled_from(PowerKind))


@st.composite
def sheets(draw):
    system = draw(st.sampled_from(sorted(STARTS)))
    sheet = RULEBOOK.playable[system].sheet.new(STARTS[system])
    own = draw(st.dictionaries(words, st.integers(0, 5), max_size=3))
    values = {
        "own_traits": own,
        "own_pools": draw(st.dictionaries(words, st.integers(1, 20), max_size=2)),
        "powers": tuple(draw(st.lists(powers, max_size=3))),
        "concept": draw(words),
        "notes": draw(words) * draw(st.sampled_from([1, 330])),
    }
    if hasattr(sheet, "specialties"):
        keys = st.sampled_from(["firearms", "willpower", *own])
        values["specialties"] = draw(st.dictionaries(keys, words, max_size=3))
        gear = sheet.listings["Gear"].model
        values["gear"] = tuple(gear(name=name) for name in draw(st.lists(words, max_size=2)))
    sheet = type(sheet).model_validate(dict(sheet) | values)
    fields = st.sampled_from([name for name in labels(sheet) if name != "xp"])
    anything = st.sampled_from([None, True, "human", "spirit", "lupus", "d6/5", 0, 1, 7]) | words
    for name, value in draw(st.dictionaries(fields, anything, max_size=8)).items():
        both = {name: value, name.removesuffix("_max"): value}
        with suppress(ValueError, Refusal):  # The sheet could not be stored with that value.
            sheet = type(sheet).model_validate(dict(sheet) | both)
    return sheet


def submitted(sheet, old="", new=""):
    boxes = edit_form(Draft(1, 1, "Mara", stat_block("Mara", sheet))).boxes
    assert max(map(len, boxes)) <= BOX_LIMIT
    text = "\n".join(box.strip() for box in boxes).replace(old, new, 1)
    return read_edit(text, Opened(SimpleNamespace(id=1, name="Mara"), sheet)).action.values


@settings(max_examples=300, derandomize=True, deadline=None)
@given(sheets())
def test_only_what_is_edited_changes(sheet):
    with pytest.raises(Refusal) as refused:
        submitted(sheet)
    assert refused.value.message == "Nothing was changed."
    assert submitted(sheet, "\nXp: 0", "\nXp: 7") == {"xp": 7}


def test_an_added_line_is_read_loosely():
    sheet = RULEBOOK.playable["apocalypse"].sheet.new({"auspice": "ahroun"})
    values = submitted(sheet, "Firearms 0", "Firearms 3 (9mm)")
    assert values == {"firearms": 3, "specialties": {"firearms": "9mm"}}
    powers = submitted(sheet, "Pools:", "Gifts: (2) Ire, Awe")["powers"]
    assert [(each["name"], each["level"]) for each in powers] == [("Ire", 2), ("Awe", 2)]

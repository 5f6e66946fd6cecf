"""Charm and Power head lists of names, but with a bare number each is a trait."""

import pytest

from tests.support.characters import OPTIONS

BERSERKER = "\n".join(f"{name}: {value}" for name, value in OPTIONS["bluemountain"].items())
CASES = [("bluemountain", "Charm", 60), ("heroes", "Charm", 12), ("heroes", "Power", 12)]


@pytest.mark.parametrize(("system", "name", "rating"), CASES)
async def test_it_can_be_set_and_rolled(ana, system, name, rating):
    await ana.new(system, "Lark")
    await ana.click(await ana("sheet set", field=name, value=str(rating)), f"Add {name}")
    assert (await ana.sheet())["own_traits"] == {name: rating}
    await ana.ok("roll", dice=f"dx + {name}" if system == "heroes" else name.lower())
    await ana.refused("is a list", "sheet set", field=name, value="Sleep")


@pytest.mark.parametrize(("system", "name", "rating"), CASES)
@pytest.mark.parametrize(
    "line", ["{}: {}", "{}: +{}", "{} {}", "Skills: {} {}", "Spells: Sleep\n{}: {}"]
)
async def test_it_can_be_imported(ana, system, name, rating, line):
    figures = BERSERKER if system == "bluemountain" else "ST: 12\nDX: 11\nIQ: 10\nEN: 9"
    await ana.paste(f"Name: Lark\n{figures}\n{line.format(name, rating)}", system=system)
    sheet = await ana.sheet()
    assert sheet["own_traits"] == {name: rating}
    assert {each["name"] for each in sheet.get("powers", ())} <= {"Sleep"}


@pytest.mark.parametrize(("between", "charm"), [(", ", 60), ("; ", 60), (" | ", 60), (", ", -10)])
async def test_it_can_lead_a_line_of_traits(ana, between, charm):
    text = f"Name: Lark\n{BERSERKER}\nCharm: {charm}{between}Stealth: 50\nPower: Sleep"
    await ana.paste(text, system="bluemountain")
    assert (await ana.sheet())["own_traits"] == {"Charm": charm, "Stealth": 50}

"""`/sheet new` leads on to a template, and `/sheet check` counts what was put in it."""

import re
from types import SimpleNamespace

import pytest

from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.creation import IN_ORDER
from bot.rules.sheets.writing import template
from bot.rules.systems.garou.nature import TRIBES, Auspice, Breed
from bot.rules.systems.werewolf5.creation import RENOWN_OF
from bot.table.transfer.sheet_editing import Draft, Opened, Unchanged, read_edit
from bot.ui.render.forms import edit_form
from tests.support.made_by_the_book import JUNO, MARA
from tests.support.server import in_the_open

EDITIONS = ["apocalypse", "werewolf5"]


async def begin(player, system, name="Mara", **options):
    """Return the private message that follows a new sheet."""
    made = await player.ok(f"sheet new {system}", name=name, auspice="ahroun", **options)
    return await player.follow_up(made)


def text_of(form):
    (box,) = form.boxes
    return box["value"]


def filled_in(text, block):
    """Type a character into the template's own lines, as a player would."""
    for line in block.splitlines():
        label, colon, _ = line.partition(":")
        for each in [line] if colon else line.split(", "):
            name = label if colon else re.sub(r" \d.*", "", each)
            if re.search(rf"(?m)^{name}:", text):
                typed = each if colon else each.replace(" ", ": ")
                text = re.sub(rf"(?m)^{name}:.*", typed, text)
            else:
                text, found = re.subn(rf"(?m)^(\w.*[:,] ){name} \d", rf"\g<1>{each}", text)
                assert found == 1, each
    return text


@pytest.mark.parametrize(("system", "block"), [("apocalypse", MARA), ("werewolf5", JUNO)])
async def test_a_character_is_made_from_the_template(ana, system, block):
    name = block.split()[1]
    form = await ana.click(await begin(ana, system, name), "Spend the points")
    almost = filled_in(text_of(form), block).replace("Strength 4", "Strength 5")
    saved = await ana.fill(form, almost)
    told = await ana.follow_up(saved)
    assert told.private and "Over:" in told.text and "Over" not in str(saved.messages[0])
    assert (await ana.sheet())["strength"] == 5
    public = in_the_open(saved).text
    assert "Still being made" in public and "Strength" in public
    assert "+" not in public and "Gained" not in public
    assert told.text.index("Over:") < told.text.index("Strength") and "being made" not in told.text

    form = await ana.click(told, "Go on editing")
    assert (await ana.fill(form)).text == "Nothing was changed."
    done = await ana.fill(form, text_of(form).replace("Strength 5", "Strength 4"))
    told = await ana.follow_up(done)
    assert IN_ORDER in told.text and not told.labels
    assert not (await ana.sheet()).get("notes")
    assert "//" not in text_of(await ana("sheet edit"))
    checked = await ana("sheet check")
    assert checked.private and IN_ORDER in checked.text and not checked.labels


def every_start():
    for auspice in Auspice:
        for tribe in ("", "Rage: 5, \\ //", *RENOWN_OF):
            yield "werewolf5", {"auspice": auspice, "tribe": tribe}
    for nth, tribe in enumerate(("", "Rage: 5, \\ //", *TRIBES)):
        for breed in Breed:
            yield "apocalypse", {"auspice": [*Auspice][nth % 5], "tribe": tribe, "breed": breed}


def test_every_template_fits_one_box_and_changes_nothing():
    for id, options in every_start():
        system = RULEBOOK.playable[id]
        sheet = system.sheet.new(options)
        text = template("Mara", sheet, system.creation)
        assert len(edit_form(Draft(1, 1, "Mara", text)).boxes) == 1
        assert all(f"{sheet.label(k)} " in text for keys in sheet.groups.values() for k in keys)
        with pytest.raises(Unchanged):
            read_edit(text, Opened(SimpleNamespace(id=1, name="Mara"), sheet))


@pytest.mark.parametrize("system", EDITIONS)
async def test_a_template_pasted_as_a_new_sheet_leaves_its_advice_behind(ana, system):
    text = text_of(await ana.click(await begin(ana, system), "Spend the points"))
    await ana.paste(text.replace("Name: Mara", "Name: Twin"))
    assert await ana.sheet("Twin") == await ana.sheet("Mara") | {"name": "Twin"}


async def test_a_line_joined_to_advice_is_refused_and_handed_back(ana):
    form = await ana.click(await begin(ana, "apocalypse", strength=4), "Spend the points")
    refused = await ana.fill(form, text_of(form).replace("\nPhysical:", " Physical:"))
    assert "start a new line for “Physical: Strength 4" in refused.text and refused.files
    assert (await ana.sheet())["strength"] == 4


async def test_a_line_added_at_the_end_does_not_join_a_list(ana):
    form = await ana.click(await begin(ana, "apocalypse"), "Spend the points")
    text = text_of(form).replace("Gifts:", "Gifts:\nRazor Claws\nShed")
    await ana.fill(form, f"{text}\nSkills: Sailing 2")
    sheet = await ana.sheet()
    assert [each["name"] for each in sheet["powers"]] == ["Razor Claws", "Shed"]
    assert sheet["own_traits"] == {"Sailing": 2}


async def test_only_the_owner_or_a_gm_checks_or_opens_a_sheet(gm, ana, ben):
    (button,) = (await begin(ana, "apocalypse")).buttons
    await ben.refused("not yours", "sheet check", character="Mara")
    refused = await ben.forge(button["custom_id"])
    assert "not yours" in refused.text and not refused.form
    checked = await gm("sheet check", character="Mara")
    assert checked.private and "Unspent: 15 freebies of 15." in checked.text
    assert "Name: Mara" in text_of(await gm.click(checked, "Edit the sheet"))
    await ana.confirmed("sheet delete")
    gone = await ana.forge(button["custom_id"])
    assert gone.private and not gone.form


async def test_an_npc_and_an_advanced_character_get_no_template(gm, ana):
    made = await gm("sheet new apocalypse", name="Rolf", auspice="ahroun", npc=True)
    assert "Spend the points" not in (await gm.follow_up(made)).labels
    assert "//" not in text_of(await gm("sheet edit", character="Rolf"))
    assert "Unspent" in (await gm("sheet check", character="Rolf")).text
    assert not (await begin(ana, "apocalypse", rank=3)).labels
    form = await ana("sheet edit")
    saved = await ana.fill(form, text_of(form).replace("Brawl 0", "Brawl 5"))
    assert "//" not in text_of(form) and "Unspent" not in (await ana.follow_up(saved)).text


@pytest.mark.parametrize("system", ["bluemountain", "larp", "heroes", "dragonwarriors"])
async def test_another_game_is_told_that_nothing_is_counted(ana, system):
    assert not (await ana.follow_up(await ana.new(system, "Ash"))).labels
    await ana.refused("Ash is from another game", "sheet check")


@pytest.mark.parametrize("system", EDITIONS)
async def test_only_a_garou_is_counted(ana, system):
    await ana.ok(f"sheet new {system}", name="Tom", kind="human")
    await ana.refused("rules are for a Garou", "sheet check")
    game = RULEBOOK.playable[system]
    assert game.creation.report(game.sheet.new({"kind": "human"})) is None


async def test_a_name_stays_text_in_the_check(ana):
    await begin(ana, "apocalypse")
    await ana("power add", name="Iron **Hide**")
    assert r"Iron \*\*Hide\*\*" in (await ana("sheet check")).text


@pytest.mark.parametrize(("system", "price"), [("apocalypse", 8), ("werewolf5", 15)])
async def test_a_character_who_has_spent_all_their_xp_has_advanced(gm, ana, system, price):
    await begin(ana, system)
    await gm.ok("gm award", xp=price, character="Mara")
    await ana.confirmed("xp spend", trait="Strength")
    assert f"has spent {price} XP" in (await ana("sheet check")).text
    assert "//" not in text_of(await ana("sheet edit"))


@pytest.mark.parametrize("system", EDITIONS)
async def test_unspent_xp_excuses_nothing_and_keeps_the_template(gm, ana, system):
    await begin(ana, system)
    await ana.ok("sheet set", field="xp", value="20")
    await gm.ok("gm award", xp=5, character="Mara")
    assert "earned" not in (await ana("sheet check")).text
    assert "//" in text_of(await ana("sheet edit"))

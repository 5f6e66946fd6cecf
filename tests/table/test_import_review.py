"""An import shows what it is unsure of, and asks for what it lacks."""

import json

import pytest

from bot.table.transfer.stat_blocks import read_stat_block

MARA = "Name: Mara\nAuspice: Ahroun\nStrength 4 (Grip), Perception 3, Rage 6\n"
WHOLE = (
    "Name: Mara\nAuspice: Ahroun\nBreed: Homid\nRank 2, Rage 5, Gnosis 2, Willpower 4\n"
    "Strength 4, Dexterity 3, Stamina 3, Charisma 2, Manipulation 2, Appearance 2\n"
    "Perception 3, Intelligence 2, Wits 3"
)


async def test_a_block_that_leaves_no_doubt_is_imported_at_once_and_can_be_undone(gm, ana):
    assert "Imported" in (await ana.review(WHOLE)).text
    await gm.rules("gm undo")
    assert "No characters" in (await ana("sheet list")).text


async def test_defaults_are_shown_and_only_the_importer_confirms_once(ana, ben):
    review = await ana.review(MARA)
    assert review.private and len(review.messages) == 1
    for part in ("Strength 4", "Strength (Grip)", "Rage 6/6", "Dexterity 2", "Rank 1", "Homid"):
        assert part in review.text
    assert "No characters" in (await ana("sheet list")).text
    id = review.buttons[0]["custom_id"]
    assert "not yours" in (await ben.forge(id)).text
    await ana.click(review, "Confirm")
    assert (await ana.sheet())["strength"] == 4
    assert "answered already" in (await ana.forge(id)).text


async def test_what_the_rules_refuse_goes_to_the_notes(ana):
    gifts = "Gift: Ire | cost: a song\nGift: Awe\nGift: Awe"
    review = await ana.review(f"Name: A\nAuspice: Moon Dancer\nStr 30, Perception 9\n{gifts}")
    assert "Perception is 9" in review.text and "Confirm" not in review.labels
    await ana.click(review, "Galliard")
    sheet = await ana.sheet()
    assert (sheet["auspice"], sheet["strength"], sheet["perception"]) == ("galliard", 2, 9)
    assert [each["name"] for each in sheet["powers"]] == ["Ire", "Awe"]
    assert all(each in sheet["notes"] for each in ("Moon Dancer", "30", "Awe"))
    assert sheet["powers"][0]["note"] == "cost: a song"


async def test_a_name_taken_meanwhile_is_asked_for(ana, ben):
    review = await ana.review(MARA)
    await ben.new("apocalypse", "Mara")
    again = await ana.click(review, "Confirm")
    assert "already has a Mara" in again.text
    await ana.fill(await ana.click(again, "Give a name"), "Moth")
    assert (await ana.sheet())["name"] == "Moth"


async def test_missing_numbers_are_asked_for_until_they_are_numbers(ana):
    review = await ana.review("Rank 3, Intelligence 9, DEFENCE 8, HP 12", system="dragonwarriors")
    again = await ana.fill(await ana.click(review, "Fill in"), "Ulfa", "lots")
    await ana.fill(await ana.click(again, "Fill in"), "16")
    assert (await ana.sheet()).items() >= {"name": "Ulfa", "attack": 16, "hp": 12}.items()


async def test_a_kind_is_given_or_chosen(ana):
    await ana.paste("Name: A\nStr 3, Perception 2", kind="fomor")
    assert (await ana.sheet())["kind"] == "fomor"
    await ana.click(await ana.review("Name: B\nStr 3, Perception 2"), "Human")
    assert (await ana.sheet())["kind"] == "human"


async def test_another_game_can_be_chosen(ana):
    review = await ana.review("Name: Kai\nAuspice: Theurge\nStrength 3, Wits 3")
    await ana.click(await ana.click(review, "Read as Werewolf, 5th edition"), "Confirm")
    assert (await ana.sheet())["system"] == "werewolf5"


async def test_what_the_notes_cannot_hold_comes_back(ana):
    story = "".join(f"Notes: {'long ago ' * 200}\n" for _ in range(3)) + "Notes: the end"
    review = await ana("sheet import", file=("m.txt", (MARA + story).encode()))
    assert "no room" in review.text
    assert (await ana.follow_up(review)).files["review.txt"].endswith(b"the end")


async def test_an_export_can_be_pasted_in_a_fence(ana, ben):
    await ana.paste(MARA)
    sheet = await ana.sheet()
    await ben.paste(f"Name: Twin\n```json\n{json.dumps(sheet)}\n```")
    assert await ben.sheet() == sheet | {"name": "Twin"}
    taken = await ben.review(json.dumps(sheet))
    await ben.fill(await ben.click(taken, "Give a name"), "Third")
    assert await ben.sheet() == sheet | {"name": "Third"}


async def test_a_gm_who_has_lost_the_right_cannot_confirm_an_npc(gm, ana):
    review = await gm.review(MARA, npc=True)
    demoted = ana.but(id=gm.id)
    assert "Only a GM" in (await demoted.forge(review.buttons[0]["custom_id"])).text


@pytest.mark.parametrize("start", [b"%PDF-1.7\n", b"\x89PNG\r\n", b"PK\x03\x04", b"{\\rtf1"])
async def test_a_document_is_told_to_paste_its_text(ana, start):
    await ana.refused("paste it", "sheet import", file=("sheet", start + MARA.encode()))


@pytest.mark.parametrize(
    "line, game",
    [
        ("system: werewolf-apocalypse", "apocalypse"),
        ("System: W5", "werewolf5"),
        ("**System:** MET", "larp"),
        ("System: Works on anyone she has met", "apocalypse"),
        ("System: Roll Wits and hope", "apocalypse"),
        ("Her foe's clan: Brujah, of generation 9. Hunger: great", "apocalypse"),
    ],
)
def test_the_game_is_named_loosely(line, game):
    assert read_stat_block(f"{MARA}{line}", None, None, npc=False).sheet.system == game

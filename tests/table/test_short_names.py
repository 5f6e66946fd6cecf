"""A character answers to a short name, a first name or a deed name."""

from importlib import import_module

import pytest
import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

MARA = 'Mara "Breaks-the-Chain" Eriksdottir'


async def shown(member, name):
    return (await member("sheet show", character=name)).text


@pytest.mark.parametrize("typed", ["Mara", "mara", "breaks-the-chain"])
async def test_a_part_of_the_name_is_enough(ana, ben, gm, typed):
    await ana.new("apocalypse", MARA)
    await ben.new("apocalypse", "Rolf")
    assert "Eriksdottir" in await shown(ben, typed)
    assert "Eriksdottir" in (await ben("log", character=typed)).text
    await gm.ok("combat start")
    assert "Eriksdottir" in (await gm.ok("combat join", character=typed)).text
    assert "Eriksdottir" in (await ben.ok("attack", target=typed)).text


async def test_a_full_name_wins_and_then_a_short_name(ana, ben, gm):
    await ana.new("heroes", "Red Tam")
    await ben.new("heroes", "Joanna Pike")
    await ben("sheet set", field="short_name", value="Red")
    assert "Joanna Pike" in await shown(gm, "Red")
    await gm.rules("gm undo")
    assert "Red Tam" in await shown(gm, "Red")
    await ben("sheet set", field="short_name", value="Red")
    await gm.new("heroes", "Red")
    assert "Joanna" not in await shown(gm, "Red")


async def test_several_are_listed_but_a_member_acts_as_their_own(ana, ben, gm):
    await ana.new("apocalypse", MARA)
    await ben.new("apocalypse", "Mara Stone")
    refusal = await gm("sheet show", character="Mara")
    assert refusal.private and "Eriksdottir" in refusal.text and "Mara Stone" in refusal.text
    assert "Mara Stone" in (await ben.ok("rage", character="Mara")).text
    await gm.new("apocalypse", "Rolf", npc=True)
    asked = await gm("attack", character="Rolf", target="Mara")
    assert "More than one" in asked.text and asked.labels[:2] == [MARA, "Mara Stone"]


async def test_an_unmet_npc_is_neither_shown_nor_in_the_way(ana, ben, gm):
    await ana.new("heroes", MARA)
    for name in ("Mara", "Mara Spy", "Vex Hollow"):
        await gm.new("heroes", name, npc=True)
    assert "Eriksdottir" in await shown(ben, "Mara")
    assert "Hollow" not in await shown(ben, "Vex")
    assert [*await ben.suggestions("sheet show", "character", "Mara")] == [MARA]


async def test_a_title_is_not_bent_to_someone_outside_the_combat(gm):
    await gm.new("apocalypse", "Guard Captain", npc=True)
    await gm.new("apocalypse", "Rolf", npc=True)
    await gm.ok("combat start")
    choices = ["Guard Captain", "Guard (no sheet)"]
    assert (await gm("attack", character="Rolf", target="Guard")).labels[:2] == choices
    asked = await gm("combat join", character="Guard")
    assert asked.labels[:2] == choices
    await gm.click(asked, "Guard Captain")
    assert "Guard Captain" in (await gm.ok("attack", character="Rolf", target="Guard")).text
    joined = await gm.click(await gm("combat join", character="Guard"), "Guard (no sheet)")
    assert "joins as an extra" in joined.text


async def test_autocomplete_finds_a_short_name(ana, ben, gm):
    await ana.new("apocalypse", "Joanna Pike")
    await ana("sheet set", field="short_name", value="Red")
    await ben.new("apocalypse", "Rolf")
    await gm.ok("combat start")
    await ana.ok("combat join")
    offered = await ben.suggestions("attack", "target", "red")
    assert offered["Joanna Pike"] == "Joanna Pike (Red)"
    assert "Joanna Pike" in await shown(ben, "Joanna Pike (Red)")
    assert "no character called" not in await shown(ben, "Joanna Pike (Red)")


async def test_export_and_erasure_cover_short_names(ana, ben, gm):
    await ana.new("heroes", MARA)
    await ana("sheet set", field="short_name", value="Zibby")
    await ben.ok("roll", dice="1d6", note="for Zibby, called Breaks-the-Chain")
    assert "Zibby" in str((await ana("privacy export")).files)
    await ana.confirmed("privacy delete")
    stored = (await gm("gm export")).files["server.json"].decode()
    assert "called" in stored and "Zibby" not in stored and "Breaks" not in stored


async def test_new_gear_figures_survive_an_edit(ana):
    await ana.new("apocalypse", MARA)
    await ana("gear add", name="Prod", ability="martial arts", damage=4, flat=True)
    await ana("gear add", name="Coat", soak=3, lethal_soak=2, aggravated_soak=0)
    before = await ana.sheet("Mara")
    assert [(g["flat"], g["aggravated_soak"]) for g in before["gear"]] == [(True, None), (False, 0)]
    form = await ana("sheet edit")
    await ana.fill(form, *(box.get("value", "").replace("Prod", "Goad") for box in form.boxes))
    renamed = [before["gear"][0] | {"name": "Goad"}, before["gear"][1]]
    assert (await ana.sheet())["gear"] == renamed


@pytest.mark.sqlite
async def test_an_upgrade_gives_stored_characters_their_short_names():
    upgrade = import_module("migrations.versions.0003_kinds_and_requests")
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).begin() as db:
        db.exec_driver_sql(
            "CREATE TABLE characters (server_id INT, character_id INT, name_key TEXT)"
        )
        rows = [*enumerate([MARA.lower(), "the stag", "o'neil's hound"])]
        db.exec_driver_sql("INSERT INTO characters VALUES (1, ?, ?)", rows)
        with Operations.context(MigrationContext.configure(db)):
            upgrade._add_short_names(db)
        keys = db.exec_driver_sql("SELECT short_key, deed_key FROM characters").all()
    assert keys == [("mara", "breaks-the-chain"), ("stag", None), ("o'neil's", None)]

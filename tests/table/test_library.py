"""The library of powers, as players and GMs meet it."""

import json

import pytest

from bot.rules.catalog import POWERS, RULEBOOK
from tests.support.characters import OPTIONS

BLOCK = "Name: Rolf\nAuspice: Ahroun\nBreed: Homid\nStrength 3, Dexterity 3, Stamina 3, Brawl 2\n"
APOCALYPSE = {"system": "apocalypse"}


@pytest.fixture
async def mara(server):
    await server.ana.new("apocalypse", "Mara")
    return server.ana


async def share(server, name, **figures):
    reply = await server.gm("power add", name=name, shared=True, character="Mara", **figures)
    reply = await server.gm.click(reply, "Confirm") if "Confirm" in reply.labels else reply
    assert not reply.private, reply.text
    return reply


async def added(member, name):
    """What only the owner is told of a power that they add."""
    return (await member.follow_up(await member("power add", name=name))).text


async def powers_of(member):
    return {each["name"]: each for each in (await member.sheet())["powers"]}


async def test_a_name_alone_stays_bare_and_an_option_copies_the_rest(mara):
    assert "1 gnosis" in await added(mara, "mothers touch")
    assert (await powers_of(mara))["Mother's Touch"]["cost"] == ""
    await mara("power add", name="MOTHERS TOUCH", cost="2 gnosis")
    (own,) = (await powers_of(mara)).values()
    assert (own["name"], own["cost"]) == ("Mother's Touch", "2 gnosis")
    assert own["effect"] == "heal 1 per success"
    await mara("power add", name="Razor Claws", cost="none")
    claws = (await powers_of(mara))["Razor Claws"]
    assert not claws["cost"] and "damage claws" in claws["effect"]


@pytest.mark.parametrize(
    ("label", "name"), [("Razor Claws", "Razor Claws"), ("Add it as typed", "Razer Claws")]
)
async def test_a_near_miss_asks(mara, label, name):
    await mara.click(await mara.refused("Which", "power add", name="Razer Claws"), label)
    assert [*await powers_of(mara)] == [name]


async def test_names_of_ones_own_auspice_come_first(server, mara):
    rows = "game,name,learned_by,cost\napocalypse,Zz A,Theurge,1 rage\n"
    rows += "apocalypse,Zz B,Ahroun 2; Bone Gnawers 3,1 rage\n"
    await server.gm.ok("gm powers import", file=("powers.csv", rows.encode()))
    assert [*await mara.suggestions("power add", "name", "zz")][:2] == ["Zz B", "Zz A"]


async def test_use_offers_figured_powers_but_not_those_always_on(server, mara):
    await share(server, "Oak Hide", effect="+1 soak", lasts="always")
    for name in ("Oak Hide", "Razor Claws"):
        await mara("power add", name=name)
    offered = await mara.suggestions("use", "name")
    assert [*offered] == ["Razor Claws"] and "1 rage" in offered["Razor Claws"]
    assert "Oak Hide" in await mara.suggestions("power remove", "name")


async def test_a_shared_entry_reaches_a_bare_name_until_it_is_undone(server, mara):
    await mara("power add", name="Oak Arm")
    shared = await share(server, "Oak Arm", effect="+3 dice brawl", lasts="always")
    assert "+3 dice brawl" in (await mara("sheet show")).text
    assert "Oak Arm" in (await mara.ok("pool", size="strength + brawl")).text
    await server.gm.rules("gm undo", action=shared.number)
    assert "+3 dice brawl" not in (await mara("sheet show")).text
    assert "Oak Arm" not in (await mara.ok("pool", size="strength + brawl")).text


async def test_a_rewrite_plays_each_action_with_the_library_of_its_time(server, mara):
    await mara("power add", name="Oak Arm")
    await share(server, "Oak Arm", cost="1 rage")
    first = await mara.ok("sheet set", field="xp", value="3")
    await mara.ok("use", name="Oak Arm")
    await share(server, "Oak Arm", cost="3 rage")
    await server.gm.rules("gm undo", action=first.number)
    sheet = await mara.sheet()
    assert (sheet["xp"], sheet["rage"]) == (0, sheet["rage_max"] - 1)
    assert "3 rage" in (await mara("sheet show")).text


async def test_only_a_gm_shares_and_the_entry_is_checked(server, mara):
    await mara.refused("Only a GM", "power add", name="Oak Arm", cost="1 rage", shared=True)
    options = {"name": "Oak Arm", "shared": True, "character": "Mara"}
    await server.gm.refused("wibble", "power add", pool="wibble + brawl", **options)
    await server.gm.refused("some figures", "power add", **options)
    await share(server, "Gust", cost="1 essence", kind="charm")


@pytest.mark.parametrize("game", OPTIONS)
async def test_the_game_is_asked_and_the_entry_is_only_that_games(server, game):
    asked = await server.gm("power add", name="Oak Arm", effect="heal 2", shared=True)
    await server.gm.click(asked, RULEBOOK.playable[game].title)
    await server.ana.new(game, "Mara")
    await server.ben.new("larp" if game == "heroes" else "heroes", "Rolf")
    assert "heal 2" in await added(server.ana, "oak arm")
    assert "heal 2" not in await added(server.ben, "oak arm")
    await server.gm.ok("gm powers remove", name="oak arm")
    assert "heal 2" not in (await server.ana("sheet show")).text


def test_every_built_in_entry_survives_a_spreadsheet():
    entries = [*POWERS.built_in().values()]
    assert [*POWERS.read_file(POWERS.write_file(entries)).items] == entries


async def test_the_servers_entries_move_by_spreadsheet(server, new_server, mara):
    await share(server, "Oak Arm", effect="+3 dice brawl", note="=1+1")
    data = (await server.gm("gm powers export")).files["powers.csv"]
    assert b"'+3 dice brawl" in data and b"'=1+1" in data
    other = await new_server()
    await other.gm.ok("gm powers import", file=("powers.csv", data))
    assert (await other.gm("gm powers export")).files["powers.csv"] == data
    assert "Oak Arm" in (await other.ana("gm powers list")).text
    bad = b"game,name\nchess,Castle\n"
    await other.gm.refused("Row 2: game must be", "gm powers import", file=("powers.csv", bad))


async def test_a_file_cannot_bring_entries_or_a_plan(server, mara):
    sheet = await mara.sheet()
    strong = {"name": "Oak Arm", "effect": "+9 dice all", "lasts": "always"}
    plan = POWERS.model(**strong, game="apocalypse").plan.model_dump(mode="json")
    sheet |= {"name": "Rolf", "shared_entries": [strong]}
    sheet["powers"] = [{"name": "Oak Arm"}, {"name": "Ash Arm", "cost": "1 rage", "plan": plan}]
    await server.ben.upload(("sheet.json", json.dumps(sheet).encode()))
    assert [*await powers_of(server.ben)] == ["Oak Arm", "Ash Arm"]
    assert "Arm" not in (await server.ben.ok("pool", size="strength + brawl")).text


async def test_an_import_is_matched_with_the_library(server, mara):
    await share(server, "Oak Frame", kind="merit", effect="+1 health level", lasts="always")
    block = BLOCK + "Health levels: 8\nGifts: Razer Claws, Oak Frame\n"
    block += "Gift: Mother's Touch | cost: 2 gnosis\n"
    review = await server.ben.review(block, **APOCALYPSE)
    for said in ("for Razor Claws", "under Merits", "Always on", "include 1 from Oak Frame"):
        assert said in review.text
    await server.ben.click(review, "Confirm")
    powers = await powers_of(server.ben)
    assert powers["Oak Frame"]["kind"] == "merit" and not powers["Razor Claws"]["cost"]
    touch = powers["Mother's Touch"]
    assert (touch["cost"], touch["effect"]) == ("2 gnosis", "heal 1 per success")
    assert (await server.ben.sheet())["health_levels"] == 7


async def test_help_shows_an_entry_and_the_servers_own_wins(server, mara):
    shown = (await mara("help", topic="razor claws")).text
    assert "Cost: 1 rage" in shown and "Ahroun" in shown and "level 1" in shown
    assert "Razor Claws" in await mara.suggestions("help", "topic", "razor")
    await share(server, "Razor Claws", cost="2 rage", gm_part="they glint")
    shown = (await mara("help", topic="Razor Claws")).text
    assert "Cost: 2 rage" in shown and "For the GM: they glint" in shown
    await share(server, "Privacy", cost="1 rage")
    plain = (await server.ben("help", topic="Privacy")).text
    assert plain.index("Cost: 1 rage") > plain.index("erase")

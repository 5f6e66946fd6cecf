"""An effect is known by its id, whoever may know its name."""

import json
import re

import pytest


@pytest.fixture
async def mara(ana):
    await ana.new("apocalypse", "Mara")
    await ana.ok("power add", name="Iron Arm", cost="1 rage", effect="+2 strength")
    await ana.ok("power add", name="Cat Feet", cost="1 rage", effect="+1 dexterity")


async def pool_size(player):
    reply = await player.ok("pool", size="strength + dexterity")
    return int(re.search(r"(\d+) dice", reply.text)[1]), reply.text


async def test_two_secret_gifts_both_hold_and_only_their_owner_and_the_gm_see_the_names(
    gm, ana, ben, mara
):
    for name in ("Iron Arm", "Cat Feet"):
        await ana("use", name=name, secret=True)
    size, roll = await pool_size(ana)
    assert size == 2 + 2 + 2 + 1 and (await ana.sheet())["rage"] == 3
    for reader in (ana, gm):
        shown = (await reader("sheet show", character="Mara")).text
        assert "Iron Arm (+2" in shown and "Cat Feet (+1" in shown
    public = [
        roll,
        (await ben("sheet show", character="Mara")).text,
        (await gm.ok("gm state", character="Mara", clear="Iron Arm")).text,
        (await ben("log")).text,
    ]
    assert not re.search("Iron Arm|Cat Feet", "".join(public))
    assert (await pool_size(ana))[0] == 2 + 2 + 1


@pytest.mark.parametrize("lasts, rage", [("scene", 4), ("3 rounds", 3)])
async def test_a_gift_used_secretly_and_then_openly_counts_once(ana, mara, lasts, rage):
    await ana.ok("power add", name="Iron Arm", lasts=lasts)
    await ana("use", name="Iron Arm", secret=True)
    await ana.ok("round")
    await ana("use", name="Iron Arm")
    assert (await pool_size(ana))[0] == 2 + 2 + 2 and (await ana.sheet())["rage"] == rage


async def test_a_secret_gift_on_another_is_not_named_to_them_in_any_way(gm, ana, ben, mara):
    await ben.new("apocalypse", "Rolf")
    await ana("use", name="Iron Arm", target="Rolf", secret=True)
    await ana.refused("already under", "use", name="Iron Arm", target="Rolf", secret=True)
    size, roll = await pool_size(ben)
    exported = json.dumps(await ben.sheet())
    everything = (await ben("privacy export")).files
    seen = [roll, exported, str(everything), (await ben("sheet show")).text]
    assert size == 6 and "iron arm" not in "".join(seen).lower()
    assert (await gm.sheet("Rolf"))["effects"][0]["source"] == "Iron Arm"

    await ben.ok("power add", name="Iron Arm", effect="+2 strength")
    await ben.ok("use", name="Iron Arm")
    assert (await pool_size(ben))[0] == 6
    assert "A hidden power" in (await ben("sheet show")).text


async def test_a_secret_use_leaves_an_open_one_of_that_name_where_it_was(ana, ben, mara):
    await ben.new("apocalypse", "Rolf")
    await ben.ok("power add", name="Iron Arm", effect="+2 strength", lasts="3 rounds")
    await ben.ok("use", name="Iron Arm")
    await ana("use", name="Iron Arm", target="Rolf", secret=True)
    shown = (await ben("sheet show")).text
    assert "Iron Arm" in shown and "A hidden power" in shown and (await pool_size(ben))[0] == 6


async def test_a_file_that_lists_one_power_twice_counts_it_once(ana, mara):
    await ana.ok("use", name="Iron Arm")
    sheet = await ana.sheet()
    twin = sheet | {"name": "Twin", "effects": sheet["effects"] * 2}
    await ana.ok("sheet import", file=("twin.json", json.dumps(twin).encode()))
    await ana("sheet use", character="Twin")
    assert (await pool_size(ana))[0] == 6


@pytest.mark.parametrize("field", ["name", "notes"])
async def test_a_file_with_half_a_character_in_it_is_refused(ana, mara, field):
    sheet = await ana.sheet() | {"name": "Twin", field: "a\ud800b"}
    file = ("twin.json", json.dumps(sheet).encode())
    await ana.refused("cannot be read as JSON", "sheet import", file=file)


@pytest.mark.parametrize("secret", [False, True])
async def test_whoever_must_accept_a_power_is_shown_what_it_does(ana, ben, mara, secret):
    await ben.new("apocalypse", "Rolf")
    await ana.ok("power add", name="Wither", effect="-2 strength")
    offer = await ana("use", name="Wither", target="Rolf", secret=secret)
    offer = await ana.follow_up(offer) if secret else offer
    assert "−2 Strength" in offer.text and ("Wither" not in offer.text) == secret


@pytest.mark.parametrize("own, dice", [("+1 strength", 4 + 2), ("-1 strength", 4 + 2 - 1)])
async def test_an_effect_of_that_name_does_not_cancel_anothers_secret(
    gm, ana, ben, mara, own, dice
):
    await ben.new("apocalypse", "Rolf")
    await ana("use", name="Iron Arm", target="Rolf", secret=True)
    await gm.ok("gm state", character="Rolf", set="Iron Arm", effect=own)
    assert (await pool_size(ben))[0] == dice


async def test_a_gms_bare_pool_for_an_extra_counts_its_effects(gm, ana, mara):
    await gm.ok("combat start")
    await gm.ok("combat join", character="Hunter", attack=6)
    await gm.ok("gm state", character="Hunter", set="Dazzled", effect="-2 dice")
    await gm.ok("pool", character="Hunter", size="6")
    assert "4 dice (pool 6, Dazzled −2)" in (await gm("log")).text

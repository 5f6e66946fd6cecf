"""A party in each game that rolls no pools plays a scene and a fight from its sheets alone."""

import json

import pytest

from tests.support.characters import OPTIONS
from tests.support.server import in_the_open


@pytest.fixture(autouse=True)
async def players_enter_faces(gm):
    await gm.ok("gm rules", rule="player_faces", value="on")


async def bring(player, system, name, npc=False, **fields):
    """Import a plain character of the system, with these fields added."""
    await player.new(system, f"Plain {name}")
    sheet = await player.sheet() | {"name": name} | fields
    sheet = {field: value for field, value in sheet.items() if value is not None}
    file = ("sheet.json", json.dumps(sheet).encode())
    reply = await player("sheet import", file=file, **({"npc": True} if npc else {}))
    if "Confirm" in reply.labels:
        await player.click(reply, "Confirm")


async def spent(player):
    return (await player.sheet()).get("own_pools_spent", {})


async def fight(gm, *players):
    await gm.ok("combat start")
    for player in players:
        await player.ok("combat join")


async def test_blue_mountain(gm, ana, ben):
    # Rage 5 × 4 is over WP 15, so Ulfa's social rolls are at −10.
    skills = {"Stealth": 60, "Persuasion": 60, "Animal Lore": 60}
    await bring(ana, "bluemountain", "Ulfa", own_traits=skills, willpower=15, hp=10, hp_max=10)
    await bring(ben, "bluemountain", "Scar", own_traits={"Stealth": 20}, hp=9, hp_max=9)
    for roll, total, level in [
        ("stealth", 115, "Success"),
        ("persuasion", 105, "Near Success"),
        ("persuasion not social", 115, "Success"),
        ("animal lore social", 105, "Near Success"),
        ("stealth - 60 # in the open", 55, "Failure"),
    ]:
        text = (await ana.ok("roll", dice=roll, faces="55")).text
        assert f"= {total}" in text and level in text and ("Near" in text) == ("Near" in level)
    called = await gm.ok("gm call", pool="stealth", faces="60 60")
    assert "= 120" in called.text and "Partial Success" in called.text

    await ana.ok(
        "power add", name="Lick Wounds", cost="1 rage", pool="animal lore", effect="heal 3"
    )
    await fight(gm, ana, ben)
    await ben.ok("wound", amount=4, faces="90")
    await ana.refused("only after a Rage roll", "use", name="Lick Wounds", target="Scar")
    await ana.ok("wound", amount=1, faces="90")
    await ana.ok("use", name="Lick Wounds", target="Scar", faces="55")
    assert (await ben.sheet())["hp"] == 8 and (await ana.sheet())["rage"] == 4
    await ana.ok("wound", amount=9)
    await ana.refused("unconscious", "roll", dice="stealth")
    await ana.ok("burnrage", use="active", faces="3")
    assert "= 65" in (await ana.ok("roll", dice="stealth", faces="55")).text
    await gm.ok("gm state", character="Ulfa", set="berserk")
    await ana.refused("fight or flee", "use", name="Lick Wounds")


async def test_larp(gm, ana, ben):
    traits = {"physical": 6, "physical_max": 6, "mental": 5, "mental_max": 5}
    await bring(ana, "larp", "Moth", own_traits={"Lore": 1, "Brawl": 2}, **traits)
    await bring(ben, "larp", "Ash", **traits)
    assert "Success" in (await ana.ok("roll", dice="mental vs 5", faces="tie")).text
    lost = await ana.ok("roll", dice="mental + lore vs 6", faces="tie")
    assert "Failure" in lost.text and (await ana.sheet())["mental"] == 4
    await ana.click(lost, "Retest (Lore)")
    assert "0 left" in (await ana("sheet show")).text
    assert not (await ana.ok("roll", dice="lore", faces="lose")).labels

    await ana.ok("power add", name="Razor Claws", cost="1 rage", lasts="combat")
    await ana.ok("power add", name="Mother's Touch", cost="1 gnosis", effect="heal 2")
    await fight(gm, ana, ben)
    assert "Razor Claws, for the combat" in (await ana.ok("use", name="razor")).text
    await ben.ok("wound", amount=1)
    await ana.refused("has spent Rage this round", "use", name="mother", target="Ash")
    won = await ana.ok("challenge", target="Ash", ability="brawl", faces="lose win")
    assert "Wins" in won.text and (await ana.sheet())["abilities_used"]["Brawl"] == 1
    await ben.ok("wound", amount=6)
    assert "Wounded" in (await ben("sheet show")).text
    await ben.ok("wound", amount=1)
    await ben.refused("incapacitated", "challenge", target="Moth")
    await gm.ok("round")
    await ana.ok("use", name="mother", target="Ash")
    assert (await ben.sheet())["damage"] == 6 and (await ana.sheet())["gnosis"] == 2
    await gm.ok("combat end")
    await gm.ok("gm time", passed="session")
    assert not (await ana.sheet()).get("abilities_used")


async def test_heroes(gm, ana, ben):
    await bring(ana, "heroes", "Zed", own_traits={"Lore": 2}, iq=12, en=5, en_max=5)
    await bring(ben, "heroes", "Hrolf", own_traits={"Sword": 2})
    assert "Success" in (await ben.ok("roll", dice="3d6 <= dx + sword", faces="5 5 4")).text
    assert "Failure" in (await ben.ok("roll", dice="dx + sword", faces="5 5 5")).text
    asked = await ana.refused("Which attribute", "roll", dice="lore # runes", faces="6 6 2")
    answered = (await ana.click(asked, "IQ")).text
    assert "Success" in answered and "runes" in answered

    await ana.ok("power add", name="Sleep", cost="3 en", pool="4/iq + lore", lasts="2 rounds")
    await ben.ok("power add", name="Spark", cost="1 en")
    assert (await ana.sheet())["powers"][0]["kind"] == "spell"
    await fight(gm, ana, ben)
    cast = await ana.ok("use", name="Sleep", target="Hrolf", faces="4 4 3 3")
    assert not (await ben.sheet()).get("effects") and (await ana.sheet())["en"] == 2
    assert "Sleep, for 2 rounds" in (await ben.click(cast, "Accept")).text
    await ana.refused("this turn", "attack", target="Hrolf")
    await gm.ok("round")
    await ana.refused("That costs 3 EN, and Zed has 2", "use", name="Sleep")
    await ben.ok("berserk")
    await ben.refused("can only attack", "use", name="Spark")


async def test_dragon_warriors(gm, ana, ben):
    own = {"own_traits": {"Psychic Talent": 15}, "own_pools": {"Magic Points": 8}}
    await bring(ana, "dragonwarriors", "Ysolde", intelligence=16, **own)
    await bring(ben, "dragonwarriors", "Bran")
    rolled = (await ana.ok("roll", dice="1d20 <= intelligence the runes", faces="16")).text
    assert "Success" in rolled and "16 (Intelligence)" in rolled and "the runes" in rolled
    assert "Failure" in (await ana.ok("roll", dice="psychic talent - 2", faces="14")).text
    called = (await gm.ok("gm call", pool="1d20 <= intelligence", faces="12 12")).text
    assert "Success" in called and "Failure" in called

    await ana.ok("power add", name="Lesser Healing", cost="1 mp", effect="heal 2")
    await ana.ok("power add", name="Bolt", cost="2 magic points", pool="2d10 <= psychic talent")
    await fight(gm, ana, ben)
    await ben.ok("wound", amount=5)
    await ana.ok("use", name="Lesser Healing", target="Bran")
    assert (await ben.sheet())["hp"] == 12
    assert "Failure" in (await ana.ok("use", name="Bolt", faces="8 8")).text
    assert await spent(ana) == {"Magic Points": 3}
    await gm.rules("gm undo")
    await ana.ok("power spend", amount=6)
    await ana.refused("costs 2 Magic Points, and Ysolde has 1", "use", name="Bolt")
    await ana.ok("power regain", pool="mp", amount=2)
    assert await spent(ana) == {"Magic Points": 5}
    await gm.ok("combat end")
    assert "Magic Points 3 → 8/8" in (await gm.ok("gm time", passed="night")).text
    assert not await spent(ana)


@pytest.mark.parametrize("system", OPTIONS)
async def test_names_work_in_dice_notation_and_own_pools_pay(gm, ana, system):
    own = {"own_traits": {"Sea Lore": 4, "AK-47": 2}, "own_pools": {"Luck": 3}}
    await bring(ana, system, "Kit", **own)
    rolled = await ana.ok("roll", dice="1d20 + sea lore * 2 - ak-47 at dawn", faces="11")
    assert "17" in rolled.text and "4 (Sea Lore)" in rolled.text and "at dawn" in rolled.text
    assert "Sea Lore" not in (await ana.ok("roll", dice="1d20 sea lore")).text
    await ana.refused("no trait called “xyzzy”", "roll", dice="1d20 + xyzzy")
    asked = await ana.refused("Did you mean", "roll", dice="1d20 + sea lure # aft", faces="9")
    answered = (await ana.click(asked, "Sea Lore")).text
    assert "13" in answered and "aft" in answered
    assert "13 → 2" in (await gm.rules("gm override", outcome="2")).text
    assert (await ana("roll", dice="d6 + luck", secret=True)).private
    await ana.ok("power add", name="Fluke", cost="2 luck")
    await ana.ok("use", name="Fluke")
    await ana.refused("costs 2 Luck, and Kit has 1", "use", name="Fluke")


async def test_a_mixed_party_is_called_and_an_npcs_numbers_stay_hidden(gm, ana, ben):
    await bring(ana, "bluemountain", "Ulfa", own_traits={"Stealth": 60})
    await bring(ben, "dragonwarriors", "Bran", own_traits={"Stealth": 13})
    called = (await gm.ok("gm call", pool="stealth", faces="55 14")).text
    assert "= 115" in called and "needs 13 or less" in called
    assert {"Primal Urge", "Reflexes"} <= set(await gm.suggestions("gm call", "pool"))
    assert "Bran" in (await gm.ok("gm call", pool="reflexes")).text
    assert "Stealth" in (await gm("gm call", pool="stelth")).labels
    await gm.refused("call for a name or dice", "gm call", pool="5")
    await bring(gm, "dragonwarriors", "Wight", npc=True, own_traits={"Stealth": 173})
    for dice in ("stealth", "1d20 <= stealth"):
        rolled = in_the_open(await gm.ok("roll", dice=dice, character="Wight"))
        assert "Success" in rolled.text and "173" not in rolled.text


@pytest.mark.parametrize(
    "figures, why",
    [
        ({"cost": "1 wp"}, "is not hp"),
        ({"pool": "2d6"}, "one roll with a target"),
        ({"pool": "xyzzy"}, "no trait called"),
        ({"effect": "+2 attack"}, "Put anything else in its note"),
    ],
)
async def test_a_slip_in_a_spell_is_found_when_it_is_added(ana, figures, why):
    await ana.new("dragonwarriors", "Bran")
    await ana.refused(why, "power add", name="Bolt", **figures)


async def test_a_larp_sheet_with_no_track_keeps_its_tally_and_can_act(ana):
    await bring(ana, "larp", "Moth", health_levels=None, damage=25)
    assert "Success" in (await ana.ok("roll", dice="willpower", faces="tie")).text


@pytest.mark.parametrize(
    "system, pool, faces, shown",
    [
        ("heroes", "dx + sword", "1 1 1 1 1 1", "Sword 0"),
        ("larp", "mental + swo vs 6", "lose lose", "Mental + Sword"),
        ("bluemountain", "sword", "50 50", "= 50"),
        ("dragonwarriors", "1d20 <= sword + 5", "6 6", "0 (Sword)"),
        ("apocalypse", "dex + sword", "", "Sword 0"),
        ("werewolf5", "dex + sword", "", "Sword 0"),
    ],
)
async def test_a_called_skill_that_one_lacks_is_0(gm, ana, ben, system, pool, faces, shown):
    await bring(ana, system, "Kit", own_traits={"Sword": 2})
    await bring(ben, system, "Bo")
    called = (await gm.ok("gm call", pool=pool, faces=faces)).text
    assert shown in called and called.count("Has no Sword, so that counts as 0") == 1
    assert not (await ben.sheet()).get("own_traits")
    await gm.rules("gm undo")
    assert not (await ben.sheet()).get("own_traits")


async def test_a_difficulty_that_no_one_can_use_is_refused(gm, ana, ben):
    await ana.new("dragonwarriors", "Bran")
    await gm.refused("take no difficulty", "gm call", pool="intelligence", difficulty=12)
    await bring(ben, "larp", "Moth", own_traits={"Lore": 1})
    assert "no difficulty" in (await gm.ok("gm call", pool="lore", difficulty=7)).text


async def test_a_blind_larp_test_takes_no_trait(gm, ana):
    await bring(ana, "larp", "Moth", mental=5, mental_max=5)
    called = await gm("gm call", pool="mental", difficulty=6, blind=True, faces="lose")
    assert called.private and "Failure" in called.text
    assert (await ana.sheet())["mental"] == 5


async def test_arrows_are_counted_in_a_fight_and_never_refill(gm, ana):
    await bring(ana, "heroes", "Kit", own_traits={"Arrows": 3})
    await fight(gm, ana)
    await ana.refused("name it in pool", "power spend")
    await ana.ok("power spend", pool="arrows", amount=3)
    await ana.refused("and Kit has 0", "power spend", pool="arr")
    await ana.refused("/sheet set raises it", "power regain", pool="arrows")
    await gm.ok("sheet set", field="arrows", value="+1", character=(await ana.sheet())["name"])
    await gm.ok("combat end")
    await gm.ok("gm time", passed="night")
    assert (await ana.sheet())["own_traits"] == {"Arrows": 1}


@pytest.mark.parametrize(
    "system, pool, chance",
    [
        ("heroes", "iq", "62.5"),
        ("dragonwarriors", "lore", "55"),
        ("dragonwarriors", "2d10 <= lore", "55"),
        ("larp", "lore vs 12", "33.3"),
        ("bluemountain", "lore", "Near Success"),
    ],
)
async def test_odds_of_a_power(ana, system, pool, chance):
    iq = {"iq": 11} if system == "heroes" else {}
    await bring(ana, system, "Kit", own_traits={"Lore": 11}, **iq)
    await ana.ok("power add", name="Sleep", pool=pool)
    odds = (await ana("odds", power="Sleep")).text
    assert "Sleep" in odds and chance in odds


async def test_odds_of_a_power_with_endless_dice_are_refused(ana):
    await ana.new("dragonwarriors", "Bran")
    await ana.ok("power add", name="Storm", pool="3d6! >= 12")
    await ana.refused("too many ways", "odds", power="Storm")


@pytest.mark.parametrize("throw, damage", [(1, 0), (3, 1)])
async def test_an_extras_blow_waits_for_a_larp_retest(server, gm, ana, throw, damage):
    await bring(ana, "larp", "Moth", own_traits={"Dodge": 1}, physical=5, physical_max=5)
    await fight(gm, ana)
    await gm.ok("combat join", character="Thug", attack=6, health=2)
    blow = await gm.ok("attack", character="Thug", target="Moth", faces="win")
    assert not (await ana.sheet()).get("damage")
    server.load(throw, 1)
    await ana.click(blow, "Retest (Dodge)")
    assert (await ana.sheet()).get("damage", 0) == damage

"""A challenge or a power costs a turn in a running combat, so it brings its user in."""

import pytest


async def board(gm):
    return (await gm.ok("combat status")).text


@pytest.fixture
async def larp_fight(gm, ana):
    await ana.new("larp", "Lark", physical=6, social=5)
    await gm.ok("combat start")
    await gm.ok("combat join", stock="Challenger")


@pytest.mark.parametrize("traits", ["physical", "social"])
async def test_challenging_a_fighter_joins_the_combat(larp_fight, gm, ana, traits):
    await ana.ok("challenge", target="Challenger", traits=traits)
    assert "Lark" in await board(gm)
    await ana.refused("combat", "sheet set", field="physical_max", value="9")


@pytest.mark.parametrize(("traits", "joins"), [("physical", True), ("social", False)])
async def test_only_a_physical_challenge_drags_its_target_in(larp_fight, gm, traits, joins):
    await gm.ok("challenge", character="Challenger", target="Lark", traits=traits, faces="lose")
    assert ("Lark" in await board(gm)) is joins


async def test_a_challenge_opens_no_combat(ana, ben):
    await ana.new("larp", "Lark")
    await ben.new("larp", "Ash")
    assert "combat" not in (await ana.ok("challenge", target="Ash")).text


@pytest.mark.parametrize(
    "system", ["apocalypse", "werewolf5", "larp", "heroes", "bluemountain", "dragonwarriors"]
)
async def test_a_power_aimed_at_a_fighter_joins_the_combat(gm, ana, ben, system):
    await ana.new(system, "Lark")
    await ben.new(system, "Ash")
    await ana.ok("power add", name="Lull")
    await gm.ok("combat start")
    await ben.ok("combat join")
    await ana.ok("use", name="Lull", target="Ash")
    assert "Lark" in await board(gm)
    await gm.rules("gm undo")
    assert "Lark" not in await board(gm)


@pytest.mark.parametrize(("system", "joins"), [("heroes", True), ("apocalypse", False)])
async def test_a_power_on_oneself_joins_only_if_it_takes_a_turn(gm, ana, system, joins):
    await ana.new(system, "Lark")
    await ana.ok("power add", name="Lull")
    await gm.ok("combat start")
    await ana.ok("use", name="Lull")
    assert ("Lark" in await board(gm)) is joins


async def test_a_berserk_joins_the_combat(gm, ana):
    await ana.new("dragonwarriors", "Ulfa")
    await gm.ok("combat start")
    await ana.ok("berserk")
    assert "Ulfa" in await board(gm)


async def test_a_hero_who_has_cast_cannot_go_berserk_until_the_next_round(gm, ana):
    await ana.new("heroes", "Hrolf")
    await ana.ok("power add", name="Lull")
    await gm.ok("combat start")
    await ana.ok("use", name="Lull")
    await ana.refused("has cast a spell", "berserk")
    await gm.ok("round")
    await ana.ok("berserk")


async def test_a_spell_outside_a_combat_does_not_stop_a_berserk(ana):
    await ana.new("heroes", "Hrolf")
    await ana.ok("power add", name="Lull")
    await ana.ok("use", name="Lull")
    assert "berserk" in (await ana.ok("berserk")).text

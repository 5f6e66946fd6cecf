"""A standing order spends nothing unasked, and a secret joiner's initiative is not given away."""

import re

import pytest

GAROU = {"dexterity": 3, "stamina": 3, "brawl": 3, "dodge": 3, "rage": 5, "willpower": 5}
FRENZY = "9 9 9 9 2"
SECRET = 47  # No other number in these fights is this large.


async def points(member, character=None):
    sheet = await member.sheet(character)
    return {name: sheet[name] for name in ("rage", "gnosis", "willpower")}


async def brawl(gm, owner, order, *, npc=False):
    """Mara has her order, and she and Jax each know a card."""
    await gm.new("apocalypse", "Jax", **GAROU)
    await owner.new("apocalypse", "Mara", npc=npc, **GAROU)
    await owner("orders", character="Mara", defence=order)
    await gm.ok("combat start")
    for name in ("Mara", "Jax"):
        await gm("hand add", character=name, card="Body Blow")
        await gm.ok("combat join", character=name)
    await gm.ok("combat join", character="Fomor", attack=2, damage=1, health=20)


async def strike(gm, blow):
    if blow == "card":
        return await gm.ok("card", character="Jax", name="Body Blow", target="Mara")
    return await gm.ok("attack", character=blow, target="Mara", faces="8 8")


DEFENCES = pytest.mark.parametrize(
    ("order", "blow"),
    [("dodge", "Fomor"), ("block", "Fomor"), ("dodge", "Jax"), ("block", "Jax"), ("dodge", "card")],
)


@DEFENCES
@pytest.mark.parametrize(("steps", "npc"), [("auto", False), ("press", False), ("auto", True)])
async def test_an_ordered_defence_that_costs_rage_is_asked(gm, ana, order, blow, steps, npc):
    owner = gm if npc else ana
    await brawl(gm, owner, order, npc=npc)
    await gm("gm rules", rule="steps", value=steps)
    await gm("gm rules", rule="defence", value="free")
    await owner.ok("card", character="Mara", name="Body Blow", target="Fomor")
    before = await points(owner, "Mara")
    struck = await strike(gm, blow)
    assert await points(owner, "Mara") == before
    await owner.click(struck, order.title())
    assert await points(owner, "Mara") == before | {"rage": before["rage"] - 1}


@DEFENCES
async def test_an_ordered_defence_that_is_free_is_not_asked(server, gm, ana, order, blow):
    await brawl(gm, ana, order)
    before = await ana.sheet()
    server.load(*[9] * 12)
    struck = await strike(gm, blow)
    assert len(server.dice.faces) < 12 and ana.id not in struck.pinged
    assert await ana.sheet() == before


@pytest.mark.parametrize("kind", ["berserk", "fox"])
async def test_an_ordered_frenzy_changes_form_for_nothing(gm, ana, kind):
    await ana.new("apocalypse", "Mara", **GAROU)
    await ana("orders", frenzy=kind)
    before = await points(ana)
    await gm.ok("rage", character="Mara", faces=FRENZY)
    sheet = await ana.sheet()
    assert sheet["frenzy"]["kind"] == kind and sheet["form"] != "homid"
    assert await points(ana) == before


async def test_an_order_to_halt_spends_one_willpower(gm, ana):
    await ana.new("apocalypse", "Mara", **GAROU)
    await ana("orders", frenzy="halt")
    before = await points(ana)
    await gm.ok("rage", character="Mara", faces=FRENZY)
    assert await points(ana) == before | {"willpower": before["willpower"] - 1}
    assert not (await ana.sheet())["frenzy"]


@pytest.mark.parametrize(
    ("order", "marked", "then", "frenzy"),
    [("halt", 0, 1, False), ("halt", 4, 4, False), ("berserk", 0, 0, True), ("ask", 0, 0, False)],
    ids=["halt pays", "halt never turns a box Aggravated", "berserk is free", "no order"],
)
async def test_only_an_order_to_halt_pays_for_crinos(server, gm, ana, order, marked, then, frenzy):
    await ana.new("werewolf5", "Kai", composure=2, resolve=2)
    await gm("sheet set", character="Kai", field="willpower_superficial", value=marked)
    await gm("sheet set", character="Kai", field="form", value="crinos")
    await ana("orders", frenzy=order)
    await gm.ok("combat start")
    await ana.ok("combat join")
    await gm.ok("round")
    sheet = await ana.sheet()
    assert (sheet["willpower_superficial"], sheet["willpower_aggravated"]) == (then, 0)
    assert sheet["frenzy"] == frenzy


def shows_it(reply):
    return bool(re.search(rf"\b{SECRET}\b", reply.text))


async def join(server, *, secret):
    """Mara joins Jax in a combat, and her initiative is set to the telltale number."""
    gm, ana = server.gm, server.ana
    await ana.new("apocalypse", "Mara", **GAROU)
    await ana("hand add", card="Body Blow")
    await server.ben.new("apocalypse", "Jax", **GAROU)
    board = await gm.ok("combat start")
    await server.ben.ok("combat join")
    await ana("combat join", secret=secret)
    await gm("combat set", character="Mara", initiative=SECRET)
    return board


@pytest.mark.parametrize("secret", [True, False])
async def test_the_board_has_an_initiative_unless_it_joined_in_secret(server, gm, ben, now, secret):
    board = await now(await join(server, secret=secret))
    views = [board, await ben("combat status", secret=True), await gm.ok("combat status")]
    assert all("Mara" in view.text for view in views)
    assert [shows_it(view) for view in views] == [not secret] * 3
    assert shows_it(await gm("combat status", secret=True))


@pytest.mark.parametrize("secret", [True, False])
async def test_a_card_gives_an_initiative_unless_it_joined_in_secret(server, ana, ben, secret):
    await join(server, secret=secret)
    card = await ana.ok("card", name="Body Blow", target="Jax")
    logged = await ben("log", action=card.number)
    assert [shows_it(card), shows_it(logged)] == [not secret] * 2

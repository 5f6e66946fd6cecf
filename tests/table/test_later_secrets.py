"""A secret stays one in refusals, in wounds and in the rounds that follow."""

import pytest

from tests.trust.test_secrets import all_that_reaches


async def test_a_refusal_lists_no_trait_of_an_npcs_own(gm, ana):
    await gm.paste("Name: Dancer\nKind: fomor\nStr 3, Dex 3, Brawl 2, Toxins 4", npc=True)
    assert "Toxins" in (await gm.sheet("Dancer"))["own_traits"]
    await ana.new("apocalypse", "Mara")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Dancer")
    for guess in ("t", "toxin", "toxim"):
        reply = await ana("pool", size="1", against="Dancer", resist=guess)
        assert reply.private and "Toxins" not in f"{reply.text} {reply.labels}"
    await gm.ok("pool", character="Mara", size="1", against="Dancer", resist="toxins")


async def test_a_recheck_beside_a_combat_comes_with_its_round(server, gm, ana):
    await ana.new("bluemountain", "Mara")
    await gm.ok("combat start")
    server.load(60)
    await ana.ok("rage")  # With +40 that is a Near Success.
    server.load(88)
    assert "re-check" in (await gm.ok("round")).text


@pytest.mark.parametrize("blind", [False, True])
async def test_a_secret_rolls_recheck_is_secret(server, gm, ana, ben, blind):
    await ana.new("bluemountain", "Mara")
    await gm.ok("combat start")
    await ana.ok("combat join")
    server.load(73)
    await (gm if blind else ana)("rage", character="Mara", modifier=-13, secret=True)
    rounds = []
    for face in (77, 93):
        server.load(face)
        rounds.append(await gm.ok("round"))
    seen = await all_that_reaches(ben, *rounds)
    assert "Made in secret" in seen
    assert not [word for word in ("Near Success", "13 (modifier)", "= 120") if word in seen]
    assert "= 120" in (await gm("log", action=rounds[1].number)).text
    assert ("= 120" in (await ana("log", action=rounds[1].number)).text) is not blind


async def test_a_secret_joiners_initiative_stays_secret(server, gm, ana):
    await gm.ok("combat start")
    await gm("combat join", character="Lurker", initiative=30, secret=True)
    server.load(7)
    reply = await gm.ok("round")
    assert "Initiative" not in await all_that_reaches(ana, reply)
    assert "37" in (await gm("log", action=reply.number)).text


@pytest.mark.parametrize("victim", ["Guard", "Dancer"])
async def test_a_fifth_edition_wound_does_not_show_an_npcs_armour(new_server, victim):
    seen = []
    for armoured in (False, True):
        server = await new_server()
        gm, ana = server.gm, server.ana
        await ana.new("werewolf5", "Mara")
        await gm.new("werewolf5", "Dancer", npc=True)
        await gm.ok("gear add", character="Dancer", name="Hide", soak=2 if armoured else 0)
        await gm.ok("combat start")
        await gm.ok("combat join", character="Guard", armour=2 if armoured else 0, health=20)
        await gm.ok("combat join", character="Dancer")
        await ana.ok("gear add", name="Klaive", ability="brawl", damage=0, kind="aggravated")
        server.load(7, 7, 7, 7)
        reply = await ana.ok("attack", target=victim, weapon="Klaive", difficulty=1)
        assert "Takes 3 damage, less any armour" in reply.text
        seen.append((reply.text, (await gm("log", action=reply.number)).text))
    (open_bare, gms_bare), (open_armoured, gms_armoured) = seen
    assert open_bare == open_armoured and gms_bare != gms_armoured

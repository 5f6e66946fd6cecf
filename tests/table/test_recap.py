"""A recap tells a session in 300 words or fewer, and holds only what its reader may see."""

import pytest

from bot.table.queries import recap as query
from tests.support.characters import OPTIONS
from tests.support.loopback import SIDE_ROOM
from tests.support.probing import unhurried


async def recap(reader, **options):
    reply = await reader("log", view="recap", **options)
    assert reply.private and len(reply.messages) == 1 and len(reply.text.split()) <= 300
    return reply.text


async def botch(server, player, **options):
    server.load(1, 2, 2)
    return await player("pool", size=3, **options)


@pytest.fixture
async def pack(ana, ben):
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Ash")


async def test_it_tells_a_session(server, gm, ana, ben, pack):
    await gm.but(id=77).new("apocalypse", "Absent")
    await gm.new("apocalypse", "Old Tom", npc=True)
    await gm.ok("gm scene", add="Old Tom")
    await gm.ok("pool", size=3, character="Absent", faces="7 7 7")
    await ben.ok("power add", name="Iron Arm", note="It shines")
    await ben.ok("power add", name="Sailing", pool="3", kind="roll")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Fomor", count=2, health=2)
    await gm.ok("combat join", character="Kinfolk", side="party")
    await ana.ok("combat join")
    for name in ("Iron Arm", "Sailing", "Iron Arm"):
        server.load(*[7, 7, 7] * (name == "Sailing"))
        await ben.ok("use", name=name)
    await botch(server, ben)
    await gm.ok("round")
    await gm.ok("wound", character="Fomor 1", amount=5)
    wound = await ana.ok("wound", amount=7, kind="lethal")
    server.load(*[9] * 5)
    await ana.click(wound, next(each for each in wound.labels if "active" in each))
    await gm.ok("round")
    await gm.ok("combat end")
    await gm.ok("gm award", xp=2, glory=1, reason="saving the caern")
    await gm.ok("gm award", xp=1)
    told = await recap(ana)
    for sentence in (
        "Ash and Mara played. Old Tom and Kinfolk were there too.",
        "A fight against Fomor ×2 lasted 3 rounds. Fomor 1 fell. Mara fell, but rose again.",
        "Mara lost control. Mara took a battle scar.",
        "Ash used Iron Arm twice. Ash botched",
        "Mara and Ash each got 3 XP and 1 Glory. Awards were for “saving the caern”.",
    ):
        assert sentence in told
    assert "Absent" not in told and "Sailing" not in told
    own = await recap(ana, character="Ash")
    assert "for Ash" in own and "Ash got 3 XP" in own and "Mara" not in own


@pytest.mark.parametrize("system", OPTIONS)
async def test_every_system_has_its_falls_frenzies_and_awards(gm, ana, system):
    await ana.new(system, "Hero")
    await ana.ok("roll", dice="1d6")
    states = await gm.suggestions("gm state", "set", character="Hero")
    frenzy = next(state for state in states if state.startswith(("berserk", "frenzy")))
    await gm.ok("gm state", character="Hero", set=frenzy)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Hero")
    await gm.ok("combat down", character="Hero")
    await gm.ok("gm award", xp=4, glory=1)
    told = await recap(ana)
    assert "Hero played." in told and "reached round 1. Hero fell." in told
    did = "went berserk" if system in ("heroes", "dragonwarriors") else "lost control"
    assert f"Hero {did}." in told and "Hero got 4 XP" in told
    assert ("Glory" in told) == ("glory" in await ana.sheet())


async def test_until_a_new_session_is_played_it_tells_the_last(server, gm, ana, ben, pack):
    assert "Nothing was played." in await recap(ana)
    await botch(server, ana)
    await gm.ok("gm time", passed="session")
    await botch(server, ben)
    await gm.ok("gm time", passed="night")
    for _ in range(2):
        await gm.ok("gm time", passed="session")
    await ana.ok("sheet set", field="brawl", value="3")
    await gm("roll", dice="1d6", secret=True)
    for reader in (ana, gm):
        told = await recap(reader)
        assert "The last session" in told and "Ash botched" in told and "Mara" not in told
    await ana.ok("roll", dice="1d6")
    told = await recap(ana)
    assert "This session" in told and "Mara played." in told and "Ash" not in told


async def test_a_gm_reads_another_channel_by_its_own_clock(server, gm, ana, ben, pack):
    await gm.at(SIDE_ROOM).ok("gm table")
    await botch(server, ben.at(SIDE_ROOM), character="Ash")
    await gm.ok("gm time", passed="session")
    await botch(server, ana)
    told = await recap(gm, channel=server.id + SIDE_ROOM)
    assert "This session" in told and "Ash botched" in told and "Mara" not in told
    await ana.refused("GM", "log", view="recap", channel=server.id + SIDE_ROOM)


async def test_it_follows_undoing_and_overriding(server, gm, ana, ben, pack):
    mara, ash = await botch(server, ana), await botch(server, ben)
    await gm.rules("gm override", action=mara.number, outcome="2")
    undo = await gm.rules("gm undo", action=ash.number)
    told = await recap(ana)
    assert "Mara played." in told and "botched" not in told and "Ash" not in told
    await gm.rules("gm undo", action=undo.number)
    assert "Ash botched" in await recap(ana)


async def test_a_total_of_minus_one_is_no_botch(server, ana, pack):
    server.load(1)
    await ana.ok("roll", dice="1d6-2")
    assert "botched" not in await recap(ana)


async def test_the_renamed_the_deleted_and_the_erased(server, gm, ana, ben, pack):
    await gm.new("apocalypse", "Elder")
    for player in (ana, ben, gm):
        await botch(server, player)
    await gm.ok("gm award", xp=1, reason="Ash's plan")
    await gm.at(SIDE_ROOM).ok("gm rename", character="Mara", name="*Moon* Song")
    await gm.confirmed("sheet delete", character="Elder")
    await ben.confirmed("privacy delete")
    told = await recap(ana)
    assert r"\*Moon\* Song and Elder played." in told and "Elder each got 1 XP" in told
    assert "Mara" not in told and "Ash" not in told


async def test_forty_players_with_long_names(world, server, gm, ana):
    for n in range(40):
        player = ana.but(id=5_000 + n)
        name = f"{n} " + "_ 🐺 " * 11 + "x"
        await unhurried(world, player.new("apocalypse", name))
        await botch(server, player)
        await gm.ok("gm state", character=name, set="berserk")
        await gm.ok("gm award", character=name, xp=n + 1, reason=f"{n} " + "* " * 140)
    told = await recap(ana)
    assert all(word in told for word in ("more played", "lost control", "botched", "XP"))


async def test_it_reads_no_more_than_its_limit(server, ana, ben, pack, monkeypatch):
    await botch(server, ben)
    for _ in range(3):
        await ana.ok("roll", dice="1d6")
    assert "only the last" not in await recap(ana)
    monkeypatch.setattr(query, "MOST_READ", 3)
    told = await recap(ana)
    assert "only the last" in told and "Mara played." in told and "Ash" not in told


async def play_with_secrets(server, *, hidden):
    gm, ana, ben, name = server.gm, server.ana, server.ben, "Traitor" if hidden else "Stranger"
    await ana.new("apocalypse", "Mara")
    await ben.new("apocalypse", "Ash")
    await ben.ok("power add", name="Iron Arm", effect="+2 strength")
    await gm.new("apocalypse", "Elder", npc=True, brawl=5 if hidden else 1)
    await gm("sheet set", character="Elder", field="glory", value="10" if hidden else "0")
    await gm("sheet set", character="Elder", field="xp", value="1" if hidden else "9")
    await gm.ok("gm scene", add="Elder")
    await gm.ok("gm award", character="Elder", glory=1, xp=-3)
    await gm.ok("gm scene", remove="Elder")
    await botch(server, ana)
    await gm.new("apocalypse", name, npc=True)
    if hidden:
        await gm("gm rename", character="Elder", name="Spiral")
        await gm("gm state", character=name, set="berserk")
        await gm("gm award", character=name, xp=2, reason="selling them out")
        await gm("wound", character=name, amount=9, secret=True)
        await ben("use", name="Iron Arm", secret=True)
        await gm("gm call", pool="3", faces="1 2 2", blind=True)
        await botch(server, ben.at(SIDE_ROOM))
        await gm.at(SIDE_ROOM).ok("combat start")
        await gm.at(SIDE_ROOM).ok("combat join", character="Spy")
    told = [await recap(ana), await recap(ana, character="Ash"), await recap(ana, character="Mara")]
    await gm.ok("gm time", passed="session")
    if hidden:
        await botch(server, ben, secret=True)
    return [*told, await recap(ana), await recap(ana, character="Traitor")]


async def test_a_player_cannot_tell_a_server_with_secrets_from_one_without(new_server):
    first, second = await new_server(), await new_server()
    told = await play_with_secrets(first, hidden=True)
    assert told == await play_with_secrets(second, hidden=False)
    assert "Elder was there" in told[0] and "Mara botched" in told[0]
    for reader in (first.ben, first.gm):
        theirs = await recap(reader)
        assert "Ash botched" in theirs and "secrets" in theirs


@pytest.mark.parametrize(
    ("system", "command", "options", "botched"),
    [
        ("werewolf5", "pool", {"size": 4, "difficulty": 2, "faces": "3 3 3 3"}, True),
        ("werewolf5", "pool", {"size": 4, "difficulty": 2, "faces": "1 1 1 1"}, True),
        ("werewolf5", "pool", {"size": 4, "difficulty": 2, "faces": "7 3 3 3"}, False),
        ("bluemountain", "rage", {"faces": "1 90"}, True),
        ("bluemountain", "rage", {"faces": "30"}, False),
    ],
)
async def test_other_games_have_their_own_botches(gm, ana, system, command, options, botched):
    await ana.new(system, "Hero")
    await gm.ok(command, character="Hero", **options)
    assert ("Hero botched" in await recap(ana)) == botched


async def test_a_power_that_failed_is_not_told_as_used(gm, ana, pack):
    await ana.ok("power add", name="Charm", pool="3", difficulty="6")
    for faces in ("2 2 2", "3 3 3", "7 7 7"):
        await gm.ok("use", name="Charm", faces=faces, character="Mara")
    assert "Mara used Charm. Mara failed at Charm twice." in await recap(ana)

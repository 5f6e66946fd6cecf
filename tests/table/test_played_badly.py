"""A play-tester found each of these faults at the table."""

import pytest

from bot.table.history import reading
from tests.support.server import in_the_open


async def fight(server, system="apocalypse"):
    """Put Mara, Rolf and the NPC Dancer in a combat, and return its board."""
    await server.ana.new(system, "Mara")
    await server.ben.new(system, "Rolf")
    await server.gm.new(system, "Dancer", npc=True)
    await server.gm("combat start")
    for name in ("Mara", "Rolf", "Dancer"):
        await server.gm.ok("combat join", character=name)
    return await server.gm("combat status")


def line_of(name, reply):
    return next(line for line in reply.text.splitlines() if f"**{name}**" in line)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm state", {"set": "lurking", "rounds": 3, "reason": "on the roof"}),
        ("wound", {"amount": 3, "secret": True}),
        ("use", {"name": "Veil", "secret": True}),
    ],
)
async def test_a_timer_does_not_pull_an_unmet_npc_into_the_combat(
    server, gm, now, command, options
):
    board = await fight(server)
    await gm.new("apocalypse", "Zspy", npc=True)
    await gm("power add", character="Zspy", name="Veil", effect="+2 soak", lasts="3 rounds")
    reply = await gm(command, character="Zspy", **options)
    if command == "gm state":
        reply = await gm.click(reply, "Impose lurking")
    public = in_the_open(await now(reply)).text + (await now(board)).text
    assert "Zspy" not in public and "roof" not in public
    assert "Next round" in (await gm("sheet show", character="Zspy")).labels


async def test_an_open_action_with_a_timer_still_brings_an_npc_in(server, gm, now):
    board = await fight(server)
    await gm.new("apocalypse", "Zspy", npc=True)
    await gm.ok("wound", character="Zspy", amount=3)
    assert "Zspy" in (await now(board)).text


async def test_each_challenge_in_a_volley_has_its_own_line(server, gm, now):
    board = await fight(server, "larp")
    await gm("combat join", character="Fomor", count=2, attack=6, damage="3", health=3)
    panel = await gm.click(await now(board), "Act")
    lines = (await gm.click(panel, "All 3 attack")).text.splitlines()
    challenges = [line for line in lines if "Physical challenge ·" in line]
    assert len({line.partition(" · ")[0] for line in challenges}) == 3
    assert all(line.endswith("**") or "waits for" in line for line in challenges)


async def test_a_ruling_lists_no_secret_of_anothers(gm, ana, ben, now, monkeypatch):
    monkeypatch.setattr(reading, "MOST_LISTED", 1)
    await ana.new("apocalypse", "Mara")
    wound = await ana.ok("wound", amount=3)
    seen = await ana.ok("pool", size="str")
    secret = await ana("pool", size="str", secret=True)
    undo = await gm.click(await gm("gm undo", action=wound.number), "Take back all since")
    assert f"up to #{seen.number}" in in_the_open(await now(undo)).text
    for reader, listed in ((ben, False), (ana, True), (gm, True)):
        text = (await reader("log", action=secret.number + 1)).text
        assert f"Also took back #{seen.number}" in text
        assert (f"#{secret.number}" in text) == listed
    night = (await ben("log", view="tonight")).files["night.md"].decode()
    assert f"Also took back #{seen.number}." in night


async def test_an_open_panel_follows_its_character(server, gm, ana, now):
    panel = await ana.click(await fight(server), "Act")
    await ana.ok("wound", amount=1)
    assert "1 lethal" in (await now(panel)).text
    await gm.rules("gm undo")
    assert "1 lethal" not in (await now(panel)).text
    await gm.ok("combat down", character="Mara")
    assert "down" in (await now(panel)).text


@pytest.mark.parametrize(
    ("command", "options"), [("combat down", {}), ("orders", {"defence": "take"})]
)
async def test_a_player_who_owes_nothing_is_told_and_not_waited_for(
    server, gm, ana, command, options
):
    await fight(server)
    reply = in_the_open(await gm(command, character="Mara", **options))
    assert f"News for <@{ana.id}>" in reply.text
    assert f"Waiting for <@{ana.id}>" not in reply.text
    assert str(ana.id) in map(str, reply.messages[0]["allowed_mentions"]["users"])


async def test_someone_who_is_down_has_no_turn_to_end(server, gm, ana):
    await fight(server)
    await gm.ok("combat down", character="Mara")
    await ana.refused("marked down, so has no turn", "turn")


@pytest.mark.parametrize("span", ["scene", "night", "session"])
async def test_time_says_that_it_drops_a_blow(server, gm, span):
    await fight(server)
    server.load(8, 8)
    assert "owes a defence" in (await gm.ok("attack", character="Dancer", target="Rolf")).text
    passed = await gm.ok("gm time", passed=span)
    assert "Rolf: An unanswered attack is dropped" in passed.text.replace("**", "")
    assert "dropped" not in (await gm.ok("gm time", passed=span)).text


async def test_the_board_does_not_say_that_the_stunned_have_acted(server, ana, now):
    board = await fight(server)
    await ana.ok("wound", amount=3)
    line = line_of("Mara", await now(board))
    assert "no turn" in line and "acted" not in line and "✓" not in line


@pytest.mark.parametrize("system", ["apocalypse", "heroes"])
async def test_setting_a_name_points_to_rename(ana, system):
    await ana.new(system, "Mara")
    await ana.refused("/gm rename", "sheet set", field="Name", value="Vera")


@pytest.mark.parametrize("value", ["tall", "11"])
async def test_a_bad_rating_for_an_own_trait_is_refused_in_plain_words(ana, value):
    await ana.new("apocalypse", "Mara")
    await ana.refused("needs a rating from 0 to 10", "sheet set", field="Height", value=value)


async def test_the_name_option_outranks_the_name_in_a_paste(ana):
    await ana.paste("Name: Old\nAuspice: Ahroun\nStrength 3", name="New")
    assert (await ana.sheet())["name"] == "New"


async def test_a_gm_is_asked_which_of_two_short_names_is_meant(gm, ana):
    await ana.new("heroes", "Hrolf")
    await gm.new("heroes", "Baron Vex", npc=True)
    for name in ("Hrolf", "Baron Vex"):
        await gm("sheet set", field="short_name", value="Boss", character=name)
    await gm.refused("Give the full name", "wound", amount=1, character="Boss")


async def test_only_a_garou_of_the_5th_edition_earns_renown(gm, ana):
    await ana.ok("sheet new werewolf5", name="Eve", kind="kin")
    await ana.refused("has no Glory", "sheet set", field="glory", value="2")
    await gm.ok("gm award", character="Eve", glory=1, xp=2)
    assert (await ana.sheet()).items() >= {"glory": 0, "xp": 2}.items()


async def test_an_edit_that_changes_nothing_hands_nothing_back(ana):
    await ana.new("heroes", "Hrolf")
    reply = await ana.fill(await ana("sheet edit"))
    assert (reply.text, reply.files) == ("Nothing was changed.", {})


async def test_a_hold_ends_as_soon_as_the_holder_falls(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Thug", attack=3)
    await gm.ok("attack", character="Mara", target="Thug", weapon="hold", faces="5 9 9 9 9")
    assert "Held" in (await gm("combat status")).text
    assert "No one is holding them" in (await ana.ok("wound", amount=7)).text
    assert "Held" not in (await gm("combat status")).text


async def test_an_npc_with_an_empty_gun_reloads_when_sent_in(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.ok("combat start")
    await gm.ok("combat join", stock="Rifleman")
    await gm.ok("attack", character="Rifleman", target="a door", fire="auto")
    await gm.ok("round")
    assert "Reloads" in (await gm.ok("attack", character="Rifleman", target="Mara")).text


@pytest.mark.parametrize(("system", "weapon"), [("werewolf5", "grapple"), ("apocalypse", "hold")])
async def test_no_one_is_held_by_an_attacker_who_was_deleted(server, gm, ana, ben, system, weapon):
    await ana.new(system, "Mara")
    await ben.new(system, "Rolf")
    attack = await gm.ok("attack", character="Rolf", target="Mara", weapon=weapon, faces="8 8 8 8")
    await gm.confirmed("sheet delete", character="Rolf")
    take = next(each for each in attack.labels if each.startswith("Take it"))
    assert "No one is there to hold them" in (await ana.click(attack, take)).text
    assert "Held" not in (await ana("sheet show")).text

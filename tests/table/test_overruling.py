import pytest

from bot.rules.dice.outcomes import Tone
from bot.rules.systems.bluemountain import rage
from bot.rules.systems.bluemountain.levels import LEVELS, Level
from tests.support.loopback import SIDE_ROOM


@pytest.fixture
async def fleeing(server, ana):
    await ana.new("bluemountain", "Long Scar")
    server.load(22, 3, 3, 3)
    roll = await ana.ok("rage")
    return roll, await ana.click(roll, "Fox")


async def test_overriding_a_failure_takes_back_the_frenzy_its_form_and_its_buttons(
    gm, ana, fleeing
):
    roll, flight = fleeing
    before = await ana.sheet()
    asked = await gm.refused(
        f"#{flight.number}", "gm override", outcome="success", reason="Luna smiles"
    )
    assert await ana.sheet() == before
    done = await gm.click(asked, "Confirm")
    assert f"**Failure → Success**: #{roll.number} overridden by gm" in done.text
    assert f"Also took back #{flight.number}" in (await ana("log", action=done.number)).text
    assert "d100 22" in done.text and "Luna smiles" in done.text
    assert (await ana.sheet()).items() >= {"frenzy": None, "form": "homid"}.items()
    assert (await ana.click(flight, "Lupus")).private and (await ana.click(roll, "Berserk")).private

    await gm.ok("gm undo")
    assert await ana.sheet() == before
    assert not (await ana.click(flight, "Lupus")).private


async def test_a_number_or_faces_means_the_latest_roll_of_any_kind(gm, ana, fleeing):
    await gm.ok("gm override", outcome="4")
    assert (await ana.sheet())["frenzy"]["rounds"] == 4
    await gm.ok("gm override", faces="6 6 6")
    assert (await ana.sheet())["frenzy"]["rounds"] == 18
    await gm.refused("3 to 18", "gm override", outcome="19")


async def test_an_override_rolls_what_is_newly_needed_and_keeps_what_was_rolled(server, gm, ana):
    await ana.new("dragonwarriors", "Ulfa")
    await gm.ok("attack", character="Ulfa", defence=10, armour=3, faces="19")
    server.load(7)
    assert "d8 7" in (await gm.ok("gm override", outcome="hit")).text
    again = await gm.ok("gm override", outcome="Stopped by the armour")
    assert "**Hit**" in again.text and "d8 7" in again.text and "4 damage" not in again.text


async def test_an_override_runs_in_the_logged_situation(gm, ana):
    await ana.new("bluemountain", "Ash", auspice="theurge", rage_max=5)
    await ana.ok("sheet set", field="rage", value="0")
    roll = await gm.ok("rage", character="Ash", trigger="moon", faces="50")
    await gm.ok("gm moon", phase="new")
    await gm.ok("gm override", outcome="success")
    assert "− 50 (full moon)" in (await gm.ok("gm override", faces="90", action=roll.number)).text
    assert (await ana.sheet())["rage"] == 3


async def test_one_roll_of_a_round_is_overridden_alone(gm, ana, ben):
    await gm.ok("combat start")
    for player, name in ((ana, "Ash"), (ben, "Birch")):
        await player.new("bluemountain", name)
        await player.ok("combat join")
        await gm.ok("rage", character=name, faces="55")
    round_2 = await gm.ok("round", faces="22 22")
    await ben.click(await ben.click(round_2, "Act"), "Berserk")
    await gm.click(await gm.refused("several rolls", "gm override", outcome="success"), "Ash")
    assert [bool((await p.sheet())["frenzy"]) for p in (ana, ben)] == [False, True]
    again = await gm.ok("gm override", outcome="near", action=round_2.number, roll="ash")
    assert "Success → Near Success" in again.text
    assert (await ben.sheet())["frenzy"]["kind"] == "berserk"
    assert "Round 2" in (await gm.ok("combat status")).text


async def test_one_undo_or_override_covers_both_sides_of_a_card(server, gm, ana, ben):
    await ana.new("apocalypse", "Ember")
    await ben.new("apocalypse", "Winter")
    await ana.ok("hand add", card="Kneecapper")
    before = await ana.sheet(), await ben.sheet()
    card = await ana.ok("card", name="Kneecapper", target="Winter")
    server.load(2, 2, 2, 2)
    await ben.click(card, "Dodge")
    assert (await ben.sheet())["lethal"] == 2
    await gm.ok("gm override", outcome="dodged")
    assert await ben.sheet() == before[1]
    await gm.ok("gm undo", action=card.number)
    assert (await ana.sheet(), await ben.sheet()) == before
    await ana.refused("no combat", "combat status")


async def test_the_apps_menu_offers_the_outcomes(server, gm, ana):
    await ana.new("larp", "Moth")
    await gm.ok("gm rules", rule="plain_text", value="on")
    plain = await gm.ok("frenzy", character="Moth", faces="win", note="#1")
    asked = await server.discord.menu(gm.member, "Override", plain.messages[0])
    assert asked.labels == ["Holds on", "Frenzy"], asked.text
    await gm.ok("gm rules", rule="plain_text", value="off")
    done = await gm.click(asked, "Frenzy")
    assert (await ana.sheet())["frenzy"]
    assert "Only a GM" in (await server.discord.menu(ana.member, "Undo", done.messages[0])).text
    await server.discord.menu(gm.member, "Undo", done.messages[0])
    assert not (await ana.sheet())["frenzy"]


async def test_undo_takes_only_what_shares_a_sheet(gm, ana, ben):
    await ana.new("larp", "Moth")
    await ben.new("larp", "Other")
    spend = await ana.ok("burnrage", use="gift")
    await ben.ok("burnrage", use="gift")
    await ana.ok("roll", dice="d6")
    await gm.ok("gm undo", action=spend.number)
    assert [(await p.sheet())["rage"] for p in (ana, ben)] == [4, 3]
    await gm.refused("already undone", "gm undo", action=spend.number)


async def test_undoing_a_night_takes_what_was_played_in_it(gm, ana):
    await ana.new("larp", "Moth", rage=9)
    await ana.ok("sheet set", field="rage", value="0")
    await ana.ok("rage", trigger="moon")
    night = await gm.ok("gm time", passed="night")
    await ana.at(SIDE_ROOM).ok("rage", trigger="moon")
    await gm.click(await gm("gm undo", action=night.number), "Confirm")
    await ana.ok("rage", trigger="moon")
    assert (await ana.sheet())["rage"] == 5


async def test_undoing_a_round_keeps_whoever_joined_in_it(gm, ana):
    await ana.new("heroes", "Hrolf")
    await gm.ok("combat start")
    round_2 = await gm.ok("round")
    await ana.ok("combat join")
    await gm.ok("gm undo", action=round_2.number)
    board = await gm.ok("combat status")
    assert "Round 1" in board.text and "Hrolf" in board.text


async def test_an_undo_that_would_double_a_name_is_refused(gm, ana, ben):
    await ana.new("larp", "Moth")
    deleted = await ana.click(await ana("sheet delete"), "Confirm")
    await ben.new("heroes", "moth")
    await gm.refused("is taken", "gm undo", action=deleted.number)


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("gm undo", {"action": 99}, "no action #99"),
        ("gm undo", {"action": 10**15}, "at most"),
        ("gm undo", {"action": 4}, "a setting"),
        ("gm override", {"action": 1, "outcome": "success"}, "rolled no dice"),
        ("gm override", {"outcome": "banana"}, "Use Absolute Success"),
        ("gm override", {"faces": "101"}, "1 to 100"),
        ("gm override", {"outcome": "success", "roll": "nobody"}, "no roll called"),
        ("gm state", {"character": "Ash", "clear": "fox"}, "does not have"),
    ],
)
async def test_what_cannot_be_overruled(gm, ana, command, options, why):
    await ana.new("bluemountain", "Ash")
    await gm.ok("gm moon", phase="new")
    await gm.ok("rage", character="Ash", faces="80")
    await gm.ok("gm role", remove=True)
    await gm.refused(why, command, **options)


async def test_autocomplete_offers_the_rolls_outcomes_and_the_states(gm, ana, fleeing):
    assert "Near Success" in await gm.suggestions("gm override", "outcome", "near")
    assert [*await gm.suggestions("gm state", "clear", character="Long Scar")] == [
        "frenzy",
        "fox",
        "roused",
    ]
    assert not await ana.suggestions("gm override", "outcome")


async def test_a_simple_test_can_be_overridden_by_its_own_outcome(gm, ana):
    await ana.new("larp", "Moth", primal_urge=0)
    stuck = await gm.ok(
        "gnosis", character="Moth", use="sidestep", difficulty=7, faces="lose lose lose"
    )
    assert "**Stuck**" in stuck.text
    assert "**Not stuck**" in (await gm.ok("gm override", outcome="passed")).text
    assert not (await ana.sheet())["stuck"]


async def test_a_roll_can_be_overridden_after_its_title_and_labels_are_reworded(
    gm, ana, monkeypatch
):
    await ana.new("bluemountain", "Ash")
    roll = await gm.ok("rage", character="Ash", faces="22")
    await gm.ok("gm override", outcome="near")
    monkeypatch.setattr(rage, "titled", lambda title, triggers: "Test of temper")
    monkeypatch.setitem(LEVELS.outcomes, Level.NEAR_SUCCESS, ("Close", Tone.TENSE))
    done = await gm.ok("gm override", outcome="success", action=roll.number)
    assert "Test of temper" in done.text and "d100 22" in done.text
    assert (await ana.sheet())["recheck"] is None


async def test_the_apps_menu_knows_a_result_by_the_command_that_it_answered(server, gm, ana):
    await ana.new("larp", "Moth")
    spend = await ana.ok("burnrage", use="gift")
    await server.discord.menu(gm.member, "Undo", spend.messages[0] | {"embeds": []})
    assert (await ana.sheet())["rage"] == 4
    moon = await ana.ok("moon")
    assert "not a result" in (await server.discord.menu(gm.member, "Undo", moon.messages[0])).text


async def test_a_long_preview_names_what_goes_before_what_only_changes(gm, ana):
    await ana.new("apocalypse", "Mara", strength=5)
    await gm.ok("wound", character="Mara", amount=3)
    wound = 2
    for _ in range(40):
        await ana.ok("pool", size="strength")
    await gm.ok("heal", character="Mara", amount=1)
    preview = (await gm("gm undo", action=wound)).text
    assert "#43 goes" in preview and "more will change" in preview and "will go" not in preview

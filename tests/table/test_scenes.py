"""A channel or thread knows who is in it, and its calls, awards and time reach only them."""

import pytest

from tests.support.loopback import IN_CATEGORY, SIDE_ROOM, THREAD

DICE = "perception + alertness"


async def called(gm):
    text = (await gm.ok("gm call", pool=DICE)).text
    return {name for name in ("Ash", "Birch", "Mara", "Rolf", "Bane") if name in text}


async def xp(gm, *names):
    return [(await gm.sheet(name))["xp"] for name in names]


@pytest.fixture
async def pack(gm, ana, ben):
    """Ana has Ash, and Birch who is active. Ben has Rolf. All were made in the main channel."""
    await ana.new("apocalypse", "Ash")
    await ana.new("apocalypse", "Birch")
    await ben.new("apocalypse", "Rolf")


async def test_a_call_rolls_for_those_who_are_played_in_the_thread(pack, gm, ana):
    assert await called(gm.at(THREAD)) == {"Birch", "Rolf"}  # No one is there yet.
    await ana.at(THREAD).ok("pool", size="wits", character="Ash")
    assert await called(gm.at(THREAD)) == {"Ash"}
    assert await called(gm) == {"Birch", "Rolf"}


async def test_choosing_a_character_replaces_ones_others(pack, gm, ana, ben):
    gm, ana = gm.at(THREAD), ana.at(THREAD)
    await ana.ok("roll", dice="1d6")
    await ana.ok("roll", dice="1d6", character="Ash")
    await ana.ok("roll", dice="1d6")
    assert await called(gm) == {"Ash", "Birch"}
    await ana("sheet use", character="Ash", here=True)
    assert await called(gm) == {"Ash"}


async def test_playing_a_new_active_character_replaces_the_old_one(pack, gm, ana):
    await ana.at(THREAD).ok("rage")
    await ana("sheet use", character="Ash")
    assert await called(gm.at(THREAD)) == {"Birch"}
    await ana.at(THREAD).ok("pool", size="wits")
    assert await called(gm.at(THREAD)) == {"Ash"}


async def test_a_gms_roll_a_secret_and_an_edit_put_no_one_in_the_scene(pack, gm, ana, ben):
    gm = gm.at(THREAD)
    await gm.ok("gm scene", add="Ash")
    await gm.ok("pool", size="wits", character="Rolf")
    await ben.at(THREAD)("pool", size="wits", secret=True)
    await ana.at(THREAD)("sheet set", field="notes", value="Late tonight")
    assert await called(gm) == {"Ash"}


async def test_a_gm_adds_and_removes_and_can_undo_either(pack, gm, ana):
    gm = gm.at(THREAD)
    await gm.ok("gm scene", add="ash, everyone")
    await gm.ok("gm scene", remove="Rolf")
    listed = await gm("gm scene")
    assert listed.private and "Ash, Birch" in listed.text and "Rolf" not in listed.text
    await gm.rules("gm undo")
    assert "Rolf" in (await gm("gm scene")).text
    await gm.rules("gm undo")
    assert "No one is in this scene" in (await gm("gm scene")).text


async def test_undoing_someones_first_roll_leaves_them_in_for_their_second(pack, gm, ana):
    first = await ana.at(THREAD).ok("roll", dice="1d6", character="Ash")
    await ana.at(THREAD).ok("roll", dice="1d6", character="Ash")
    await gm.at(THREAD).rules("gm undo", action=first.number)
    assert "Ash" in (await gm.at(THREAD)("gm scene")).text
    await gm.at(THREAD).rules("gm undo", action=first.number + 1)
    assert "Ash" not in (await gm.at(THREAD)("gm scene")).text


async def test_what_a_scene_cannot_do_is_refused(pack, gm, ana):
    await ana.refused("Only a GM", "gm scene")
    await ana.refused("Only a GM", "gm scene", add="Ash")
    assert not await ana.suggestions("gm scene", "add")
    await gm.refused("no character called", "gm scene", add="Ash, Nobody")
    await gm.refused("Rolf is in this scene already", "gm scene", add="Rolf")
    await gm.refused("Ash is not in this scene", "gm scene", remove="Ash")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Ash")
    assert await called(gm) == {"Ash", "Birch", "Rolf"}
    await gm.refused("Ash is in the combat", "gm scene", remove="Ash")
    assert "Rolf, Birch" in await gm.suggestions("gm scene", "remove", "Rolf, b")


async def test_an_award_pays_those_whose_own_players_played(pack, gm, ana, ben):
    await ana.ok("pool", size="wits")
    await gm.ok("pool", size="wits", character="Rolf")
    await gm.ok("gm award", xp=1, character="Rolf")
    await gm.ok("gm call", pool=DICE)
    await ben("sheet set", field="notes", value="Away")
    await ben.at(SIDE_ROOM).ok("roll", dice="1d6")
    await gm.ok("gm award", xp=3)
    assert await xp(gm, "Ash", "Birch", "Rolf") == [0, 3, 1]
    await gm.ok("gm award", xp=2, everyone=True)
    assert await xp(gm, "Ash", "Birch", "Rolf") == [0, 5, 3]

    await gm.ok("gm time", passed="session")
    await gm.click(await gm("gm award", xp=1), "Award the 2 in the scene")
    await gm.click(await gm("gm award", xp=1), "Award the 1 who played last session")
    assert await xp(gm, "Ash", "Birch", "Rolf") == [0, 7, 4]


@pytest.mark.parametrize("system", ["apocalypse", "werewolf5"])
async def test_an_npc_in_the_scene_can_be_resisted_and_targeted(system, gm, ana):
    await ana.new(system, "Mara")
    await ana("power add", name="Hex", effect="-1 dice", lasts="scene")
    await gm("sheet new " + system, name="Bane", auspice="ahroun", npc=True)
    await ana.refused("no character called", "pool", size="wits", against="Bane")
    await gm.ok("gm scene", add="Bane")

    assert "Bane" in await ana.suggestions("use", "target")
    assert "against Bane" in (await ana.ok("pool", size="wits", against="Bane")).text
    assert (
        "other side rolls: 1"
        in (await ana.ok("pool", size="wits", against="Bane", resist="1")).text
    )
    await ana.ok("use", name="Hex", target="Bane")
    assert [each["source"] for each in (await gm.sheet("Bane"))["effects"]] == ["Hex"]
    await gm.refused("no combat", "combat status")
    assert "Bane" not in await ana.at(SIDE_ROOM).suggestions("use", "target")
    await ana.at(SIDE_ROOM).refused("no character called", "sheet show", character="Bane")

    await gm.ok("gm scene", remove="Bane")
    assert "Bane" not in (await ana("sheet list")).text
    await ana.refused("no character called", "pool", size="wits", against="Bane")


async def test_erasing_a_player_leaves_the_rest_of_a_scene(pack, gm, ana):
    gm = gm.at(THREAD)
    await gm.ok("gm scene", add="Ash, Rolf")
    await ana.confirmed("privacy delete")
    assert await called(gm) == {"Rolf"}
    assert "Ash" not in (await gm("gm export")).files["server.json"].decode()


async def under_a_gift(player, name):
    await player("power add", name="Poise", effect="+1 dice all", lasts="scene", character=name)
    await player.ok("use", name="Poise", character=name)


async def test_a_threads_own_night_ends_no_other_scenes_gifts(pack, gm, ana, ben):
    await under_a_gift(ana.at(THREAD), "Birch")
    await under_a_gift(ben, "Rolf")
    await gm.at(THREAD).click(await gm.at(THREAD)("gm table"), "Only this thread")
    await gm.at(THREAD).ok("gm time", passed="night")
    assert not (await ana.at(THREAD).sheet())["effects"]  # She is still active there.

    # Looking at Rolf from the thread, or awarding him there, does not bring him into its night.
    await gm.at(THREAD).ok("gm award", character="Rolf", xp=1)
    assert (await gm.at(THREAD).sheet("Rolf"))["effects"]
    assert (await ben.sheet())["effects"]


async def test_the_servers_night_passes_by_a_thread_that_has_its_own(pack, gm, ana, ben):
    await under_a_gift(ana.at(THREAD), "Birch")
    await gm.at(THREAD).click(await gm.at(THREAD)("gm table"), "Only this thread")
    await gm.ok("gm time", passed="night", days=3)
    edit = await ana.ok("sheet set", field="notes", value="Typed in the main channel")
    await gm.ok("gm award", character="Birch", xp=1)
    assert (await ana.at(THREAD).sheet())["effects"]
    await gm.rules("gm undo", action=edit.number)  # The award is played again, as it first was.
    assert (await ana.at(THREAD).sheet())["effects"]


@pytest.fixture
async def two_tables(pack, gm, ana, ben):
    """Birch is hurt and under a Gift at one table, and Rolf's is a month ahead."""
    for channel in (THREAD, SIDE_ROOM):
        await gm.ok("gm table", channel=gm.member.guild + channel)
    await ana.at(THREAD)("sheet use", character="Birch")
    await ben.at(SIDE_ROOM)("sheet use", character="Rolf")
    await gm.at(SIDE_ROOM).ok("gm time", passed="night", days=30)
    await under_a_gift(ana.at(THREAD), "Birch")
    await ana.at(THREAD).ok("wound", amount=3, kind="aggravated")
    await gm.at(SIDE_ROOM).ok("gm time", passed="night")


async def wounds_and_gifts(gm):
    sheet = await gm.sheet("Birch")
    return sheet["aggravated"], sum(each["source"] == "Poise" for each in sheet["effects"])


async def test_being_aimed_at_or_rolled_for_elsewhere_passes_no_time(two_tables, gm, ben):
    await ben.at(SIDE_ROOM).ok("pool", size="wits", against="Birch")
    await gm.at(SIDE_ROOM).ok("pool", size="wits", character="Birch")
    assert await wounds_and_gifts(gm.at(THREAD)) == await wounds_and_gifts(gm) == (3, 1)


@pytest.mark.parametrize("way", ["played", "chosen", "added", "attacked"])
async def test_moving_to_a_table_brings_only_its_later_nights(way, two_tables, gm, ana):
    gm, ana = gm.at(SIDE_ROOM), ana.at(SIDE_ROOM)
    if way == "played":
        await ana.ok("pool", size="wits", character="Birch")
    elif way == "chosen":
        await ana("sheet use", character="Birch")
    elif way == "added":
        await gm.ok("gm scene", add="Birch")
    else:
        await gm.ok("attack", character="Rolf", target="Birch", faces="5 5 2 2 2 2 2 2")
        await gm.ok("round")
        await gm.ok("combat end")
        await gm.ok("gm scene", add="Birch")
    first = await ana.ok("pool", size="wits", character="Birch")
    assert await wounds_and_gifts(gm) == (3, 1)
    await gm.ok("gm time", passed="night", days=2)
    assert await wounds_and_gifts(gm) == (1, 0)
    await gm.rules("gm undo", action=first.number)
    assert await wounds_and_gifts(gm) == (1, 0)


async def test_nights_that_were_missed_at_the_old_table_still_count(gm, ana):
    await gm("sheet new apocalypse", name="Birch", auspice="ahroun", npc=True)
    await gm.ok("wound", character="Birch", amount=3, kind="aggravated")
    await gm.ok("gm table", channel=gm.member.guild + SIDE_ROOM)
    await gm.ok("gm time", passed="night", days=2)
    await gm.at(SIDE_ROOM).ok("pool", size="wits", character="Birch")
    assert await wounds_and_gifts(gm.at(SIDE_ROOM)) == (1, 0)


async def test_a_scenes_end_does_not_follow_someone_to_their_next(pack, gm, ana, ben):
    await under_a_gift(ben, "Rolf")
    await ana.ok("pool", size="wits")
    await under_a_gift(ana.at(THREAD), "Birch")
    await gm.ok("gm time", passed="scene")
    assert (await ana.sheet())["effects"] and not (await ben.sheet())["effects"]


async def test_in_a_thread_a_table_can_be_the_whole_channels(gm):
    thread = gm.at(THREAD)
    await thread.click(await thread("gm table"), "The whole channel")
    await thread.ok("gm moon", phase="gibbous")
    assert "Gibbous" in (await gm.at(IN_CATEGORY)("moon")).text
    await thread.confirmed("gm table", remove=True)
    assert "Gibbous" not in (await gm.at(IN_CATEGORY)("moon")).text


async def test_only_a_night_or_a_session_takes_days(gm):
    await gm.refused("Only a night or a session", "gm time", passed="hour", days=2)
    await gm.refused("at least 1", "gm time", passed="night", days=0)


async def test_a_full_scene_keeps_the_gms_additions_and_the_latest_players(gm, ana, monkeypatch):
    for module in ("bot.table.scene", "bot.table.commands.scenes"):
        monkeypatch.setattr(f"{module}.MOST_AT_HAND", 3)
    await gm.new("apocalypse", "Bane", npc=True)
    await gm.new("apocalypse", "Bob", npc=True)
    await gm.ok("gm scene", add="Bane")
    players = [ana.but(id=ana.id + 100 + n) for n in range(4)]
    for player, name in zip(players, ("Ash", "Birch", "Mara", "Rolf"), strict=True):
        await player.new("apocalypse", name)
    assert await called(gm) == {"Mara", "Rolf"} and "Bane" in (await gm("gm scene")).text
    await players[0].ok("pool", size="wits")
    assert await called(gm) == {"Ash", "Rolf"}
    await gm.refused("at most 3", "gm scene", add="Birch, Mara, Bob")
    await gm.ok("gm scene", add="Birch")
    assert await called(gm) == {"Ash", "Birch"}
    await gm.ok("gm scene", remove="everyone")
    await gm.ok("gm scene", add="Birch")
    assert await called(gm) == {"Birch"}


async def test_an_award_to_too_many_offers_the_scene(pack, gm, ana, ben, monkeypatch):
    monkeypatch.setattr("bot.table.commands.party.MOST_IN_A_PARTY", 1)
    for player in (ana, ben):
        await player.ok("pool", size="wits")
    assert not (await gm.refused("reaches 2 characters", "gm award", xp=2)).labels
    await gm.ok("gm scene", remove="Birch")
    await gm.click(await gm("gm award", xp=2), "Award the 1 in the scene")
    assert await xp(gm, "Birch", "Rolf") == [0, 2]


async def test_taking_a_character_out_does_not_bring_back_the_one_it_replaced(pack, gm):
    removal = await gm.ok("gm scene", remove="Birch")
    assert await called(gm) == {"Rolf"}
    await gm.rules("gm undo", action=removal.number)
    assert await called(gm) == {"Birch", "Rolf"}


async def test_a_handover_puts_no_one_out_of_the_scene(pack, gm, ben):
    await gm.ok("gm give", character="Birch", member=ben.member)
    assert await called(gm) == {"Ash", "Birch", "Rolf"}


async def test_sheets_that_a_gm_makes_and_hands_out_are_all_in_the_scene(gm, ana, ben):
    for name, player in (("Ash", ana), ("Rolf", ben)):
        await gm.new("apocalypse", name)
        await gm.ok("gm give", character=name, member=player.member)
    assert await called(gm) == {"Ash", "Rolf"}

"""The house rule `sheets: approved`, and the line that says what an edit raised."""

import json

import pytest

from bot.ui.rate_limit import RateLimit
from tests.support.characters import OPTIONS
from tests.support.loopback import SIDE_ROOM, TABLE
from tests.support.server import in_the_open

LOCKED, DRAFT = "only a GM can change", "is a draft, and cannot fight"


@pytest.fixture
async def approving(gm):
    await gm.ok("gm rules", rule="sheets", value="approved")


@pytest.fixture
async def draft(approving, ana):
    await ana.new("apocalypse", "Mara")


@pytest.fixture
async def approved(draft, gm, ana):
    await submit(ana)
    await gm.click(await gm("gm review"), "Approve")


async def submit(player, **options):
    reply = await player("sheet submit", **options)
    reply = await player.click(reply, "Submit") if "Submit" in reply.labels else reply
    assert "Submitted" in in_the_open(reply).text, reply.text
    return reply


async def send_back(gm, note):
    return await gm.fill(await gm.click(await gm("gm review"), "Send back"), note)


async def edit(player, old, new):
    form = await player("sheet edit")
    assert old in form.boxes[0]["value"]
    return await player.fill(form, form.boxes[0]["value"].replace(old, new))


async def is_a_draft(player, name=None):
    return "approval" in await player.sheet(name)


async def posted(server, words, channel=TABLE):
    def found():
        return [each for each in server.posts(channel) if words in json.dumps(each)]

    await server.discord.until(found)
    return json.dumps(found()[-1], ensure_ascii=False)


@pytest.mark.parametrize("system", OPTIONS)
async def test_a_sheet_is_drafted_submitted_and_approved(approving, server, gm, ana, system):
    await ana.new(system, "Mara")
    await ana.ok("sheet set", field="xp", value="7")
    await gm.ok("combat start")
    await ana.refused(DRAFT, "combat join")
    await submit(ana)
    await ana.refused(DRAFT, "combat join")
    elsewhere = gm.at(SIDE_ROOM)
    review = await elsewhere("gm review")
    assert review.private and review.labels == ["Approve", "Send back"] and "XP 7" in review.text
    assert (await elsewhere.click(review, "Approve")).private
    assert f"<@{ana.id}>" in await posted(server, "Approved")
    await ana.refused(LOCKED, "sheet set", field="xp", value="50")
    await ana.ok("sheet set", field="notes", value="Afraid of dogs")
    await ana.ok("combat join")
    await gm.refused("Nothing waits", "gm review")
    await ana.refused("Only a GM", "gm review")


async def test_existing_sheets_npcs_and_a_gms_sheets_count_as_approved(gm, ana, ben):
    await ana.new("apocalypse", "Mara")
    await ana.refused("needs no approval", "sheet submit")
    await gm.ok("gm rules", rule="sheets", value="approved")
    await gm.new("apocalypse", "Rolf")
    await gm.ok("gm give", character="Rolf", member=ben.member)
    for player in (ana, ben):
        await player.refused(LOCKED, "sheet set", field="strength", value="+1")
    await ana.ok("attack", target="Rolf")


async def test_a_draft_gets_into_no_fight(draft, gm, ana):
    await gm.new("apocalypse", "Rolf")
    await ana.refused(DRAFT, "attack", target="Rolf")
    await gm.refused(DRAFT, "attack", target="Mara")
    board = await gm.ok("combat start")
    await gm.ok("combat join", character="Rolf")
    assert DRAFT in (await ana.click(board, "Join")).text
    await gm.refused(DRAFT, "combat join", character="Mara")
    await ana.ok("power add", name="Fury", effect="+2 strength", lasts="3 rounds")
    await ana.refused(DRAFT, "use", name="Fury", target="Rolf")
    await ana.ok("use", name="Fury")
    assert "Mara" not in (await gm("combat status")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet set", {"field": "strength", "value": "+1"}),
        ("sheet set", {"field": "brawl", "value": "-1"}),
        ("sheet set", {"field": "brawl", "value": "2 (Claws)"}),
        ("sheet set", {"field": "rage", "value": "9/9"}),
        ("sheet set", {"field": "temporary_glory", "value": "9"}),
        ("sheet set", {"field": "auspice", "value": "theurge"}),
        ("sheet set", {"field": "tribe", "value": "Get of Fenris"}),
        ("power add", {"name": "Razor Claws"}),
        ("power add", {"name": "Bash", "kind": "roll", "effect": "+3 strength", "lasts": "always"}),
        ("power add", {"name": "Mend", "kind": "roll", "pool": "wits", "effect": "heal 3"}),
        ("gear add", {"name": "Kevlar", "soak": 20}),
        ("hand add", {"card": "Body Blow"}),
    ],
)
async def test_only_a_gm_changes_what_was_approved(approved, gm, ana, command, options):
    before = await ana.sheet()
    await ana.refused(LOCKED, command, **options)
    assert await ana.sheet() == before
    await gm.ok(command, character="Mara", **options)
    assert await ana.sheet() != before


async def test_the_form_and_traits_of_their_own_are_locked_too(approved, gm, ana):
    await gm.ok("power add", character="Mara", name="Limp", kind="flaw", effect="-1 dexterity")
    before = await ana.sheet()
    assert LOCKED in (await edit(ana, "Brawl 2", "Brawl 5")).text
    for value in ("3", "12/12"):
        asked = await ana("sheet set", field="Juggling", value=value)
        assert LOCKED in (await ana.click(asked, "Add Juggling")).text
    await ana.refused(LOCKED, "power remove", name="Limp")
    await ana.refused(LOCKED, "power add", name="Limp", kind="roll", effect="none")
    assert await ana.sheet() == before


async def test_notes_saved_rolls_listed_gear_and_play_stay_free(approved, ana):
    await ana.ok("power add", name="Track", kind="roll", pool="perception + survival")
    await ana.ok("power add", name="Razor Claws", kind="roll")
    await ana.ok("use", name="Track")
    await ana.ok("gear add", name="Sword", note="Her mother's")
    await ana.ok("sheet set", field="rage", value="1")
    await ana.ok("sheet set", field="pack", value="Night Runners")
    await ana.ok("wound", amount=1)
    assert not (await edit(ana, "Concept:", "Concept: Courier")).messages[0]["flags"] & 64
    await ana.refused(LOCKED, "power add", name="Razor Claws", kind="gift")
    await ana.ok("power remove", name="Track")
    sheet = await ana.sheet()
    assert (sheet["rage"], sheet["concept"], len(sheet["gear"])) == (1, "Courier", 1)


@pytest.mark.parametrize("by", ["ana", "gm"])
async def test_a_gm_approves_only_what_they_were_shown(draft, server, gm, ana, by):
    await submit(ana)
    review = await gm("gm review")
    if by == "ana":
        await ana.ok("sheet set", field="xp", value="50")
    else:
        await gm.ok("gm award", character="Mara", xp=50)
    again = await gm.click(review, "Approve")
    assert "has changed" in again.text and "XP 50" in again.text and await is_a_draft(ana)
    await ana.ok("wound", amount=1)
    await gm.click(again, "Approve")
    assert not await is_a_draft(ana)


async def test_only_the_player_and_the_gms_read_the_note(draft, server, gm, ana, ben):
    await submit(ana)
    sent = await send_back(gm, "Too *many* dots")
    public = in_the_open(sent).text
    assert f"<@{ana.id}>" in public and "Sent back" in public and "dots" not in public
    assert "Sent back in #4" in (await ana("sheet show")).text
    assert "dots" not in (await ben("log", action=4)).text + (await ben("log")).text
    assert "dots" in (await ana("log", action=4)).text
    assert "dots" in (await ana("privacy export")).files.popitem()[1].decode()
    assert r"Too \*many\* dots" in (await ana.at(SIDE_ROOM)("sheet submit")).text
    await submit(ana)
    assert "dots" in (await gm("gm review")).text


@pytest.mark.parametrize("who", ["ana", "gm"])
async def test_the_note_is_erased_with_its_writer_or_its_reader(draft, server, gm, ana, ben, who):
    await submit(ana)
    await send_back(gm, "Too many dots")
    await submit(ana)
    await getattr(server, who).confirmed("privacy delete")
    other_gm = ben.but(permissions=gm.member.permissions, roles=gm.member.roles)
    assert b"many dots" not in (await other_gm("gm export")).files.popitem()[1]
    assert ("Mara" in (await other_gm("gm review")).text) == (who == "gm")


async def test_forty_wait_and_three_gms_answer(approving, world, server, gm, ana):
    for n in range(40):
        player = ana.but(id=ana.id + 100 + n)
        await player.new("heroes", f"Hero {n}")
        await submit(player)
    gms = [gm.but(id=gm.id + 50 + n) for n in range(3)]
    first, second, third = [await each("gm review") for each in gms]
    assert len(first.messages) == 1 and "1 of 40" in first.text and "Hero 39" in first.text
    done = await gms[0].click(first, "Approve")
    late = await gms[1].click(second, "Approve")
    assert "changed nothing" in late.text and "1 of 39 · Hero 1 " in late.text
    assert "1 of 39 · Hero 1 " in (await gms[2].click(third, "Next")).text
    for n in range(1, 40):
        world.bot.dispatcher.boundary.limit = RateLimit()
        await server.discord.until(lambda done=done: "Next" in done.labels)
        review = await gms[0].click(done, "Next")
        assert f"Hero {n} ·" in review.text
        done = await gms[0].click(review, "Approve")
    await gm.refused("Nothing waits", "gm review")


async def test_a_huge_sheet_can_still_be_reviewed(draft, world, gm, ana):
    sheet = await ana.sheet()
    sheet["powers"] = [{"name": f"{n} " + "*" * 45, "pool": "wits"} for n in range(100)]
    await ana.upload(("big.json", json.dumps(sheet).encode()), name="Big")
    await submit(ana)
    review = await gm("gm review", character="Big")
    await world.discord.until(lambda: "Approve" in review.labels)
    await gm.click(review, "Approve")
    assert not await is_a_draft(ana, "Big")


async def test_an_import_is_a_draft_whatever_its_file_says(approved, ana):
    sheet = await ana.sheet() | {"xp": 50, "approval": {"stage": "approved"}}
    await ana.upload(("mara.json", json.dumps(sheet).encode()), name="Mara Two")
    await ana.refused(DRAFT, "attack", target="Mara")


async def test_another_table_is_no_way_round(gm, ana, ben):
    await gm.at(SIDE_ROOM).ok("gm table")
    await ana.new("apocalypse", "Mara")
    await gm.ok("gm rules", rule="sheets", value="approved")
    await ana.at(SIDE_ROOM).refused(LOCKED, "sheet set", character="Mara", field="xp", value="50")
    # Moving there frees the sheet, but it must be approved again to come back.
    await ana.at(SIDE_ROOM)("sheet use", character="Mara")
    assert "draft" in (await ana.at(SIDE_ROOM).ok("sheet set", field="xp", value="50")).text
    await ben.at(SIDE_ROOM).new("apocalypse", "Rolf")
    await ana.refused(DRAFT, "attack")
    await ben.refused(DRAFT, "attack", character="Rolf")
    await ana.at(SIDE_ROOM).ok("attack", target="Rolf")


async def test_turning_the_rule_off_frees_everyone(approved, gm, ana, ben):
    await ben.new("apocalypse", "Rolf")
    await gm.ok("gm rules", rule="sheets", value="everyone")
    await ana.ok("sheet set", field="xp", value="5")
    await ben.refused("can play as is", "sheet submit")
    await ben.ok("attack", target="Mara")
    assert not await is_a_draft(ana)


async def test_a_draft_that_was_fighting_when_the_rule_came_back_fights_on(draft, gm, ana):
    await gm.ok("gm rules", rule="sheets", value="everyone")
    await gm.new("apocalypse", "Rolf")
    await ana.ok("power add", name="Fury", effect="+2 strength")
    await gm.ok("attack", target="Mara")
    await gm.ok("gm rules", rule="sheets", value="approved")
    assert DRAFT not in (await ana("use", name="Fury", target="Rolf")).text


async def test_a_draft_stays_one_when_handed_over_unless_it_becomes_an_npc(
    draft, server, gm, ana, ben
):
    await submit(ana)
    await gm.ok("gm give", character="Mara", member=ben.member)
    assert f"<@{ben.id}>" in (await send_back(gm, "No")).text
    await submit(ben)
    await gm.ok("gm give", character="Mara", member=gm.member, npc=True)
    await gm.refused("Nothing waits", "gm review")


async def test_undoing_an_approval_takes_back_the_fight_and_restores_the_wait(approved, gm, ana):
    await gm.ok("combat start")
    await ana.ok("combat join")
    await gm.rules("gm undo", action=4)
    assert "Mara" not in (await gm("combat status")).text
    assert "Mara" in (await gm("gm review")).text
    await gm.rules("gm undo", action=7)
    assert "Mara" in (await gm("combat status")).text
    await gm.refused("Nothing waits", "gm review")


async def test_a_rewrite_keeps_the_oversight_of_the_time(gm, ana):
    await gm.at(SIDE_ROOM).ok("gm table")
    await ana.new("apocalypse", "Mara")
    await ana.ok("sheet set", field="wits", value="4")
    await ana.ok("sheet set", field="strength", value="4")
    await gm.at(SIDE_ROOM).ok("gm rules", rule="sheets", value="approved")
    await gm.rules("gm undo", action=3)
    assert (await ana.sheet())["strength"] == 4 and not await is_a_draft(ana)


# What an edit says.


async def test_an_edit_says_what_rose_even_in_secret(gm, ana):
    await ana.new("apocalypse", "Mara")
    assert "XP +50" in in_the_open(await ana.ok("sheet set", field="xp", value="50")).text
    assert "Raised" not in (await ana.ok("sheet set", field="xp", value="40")).text
    assert "Brawl +3" in in_the_open(await edit(ana, "Brawl 2", "Brawl 5")).text
    gift = await ana.ok("power add", name="Razor Claws", secret=True)
    assert "Gained: Razor Claws" in in_the_open(gift).text
    stronger = await ana.ok("power add", name="Razor Claws", effect="+9 damage", secret=True)
    assert "Altered: Razor Claws" in in_the_open(stronger).text
    assert (await ana("power add", name="Look", kind="roll", pool="wits", secret=True)).private
    assert (await gm("power add", character="Mara", name="Resist Pain", secret=True)).private


async def test_the_line_has_the_xp_and_then_the_largest_rises(ana):
    await ana.new("apocalypse", "Mara", rank=2)
    form = await ana("sheet edit")
    text = form.boxes[0]["value"].replace(" 0,", " 1,").replace("Xp: 0", "Xp: 9")
    public = in_the_open(await ana.fill(form, text.replace("Rank: 2", "Rank: 6"))).text
    assert "Raised: XP +9, Rank +4" in public and "more" not in public


async def test_a_draft_tells_the_channel_what_rose_but_only_how_much_xp(draft, ana):
    public = in_the_open(await ana.ok("sheet set", field="brawl", value="5")).text
    assert "Still being made: 1 change. Raised: Brawl." in public and "+" not in public
    assert "Raised: XP +20" in in_the_open(await ana.ok("sheet set", field="xp", value="20")).text


async def test_a_draft_earns_nothing_by_what_its_player_types(draft, ana):
    await ana.ok("sheet set", field="rank", value="2")
    await ana.ok("sheet set", field="xp", value="20")
    assert "//" in (await ana("sheet edit")).boxes[0]["value"]
    await ana.confirmed("xp spend", trait="Wits")
    assert "earned" not in (await ana("sheet check")).text


async def test_a_review_leads_with_the_check_and_says_each_thing_once(draft, gm, ana):
    await ana.ok("power add", name="Persuasion")
    await submit(ana)
    review = (await gm("gm review")).text
    assert review.index("**Unspent:**") < review.index("**Physical:**")
    assert review.lower().count("homid") == review.count("Unspent") == 1
    for text in (review, (await ana("sheet show")).text):
        assert "Persuasion (1)" in text and "subterfuge at" not in text


async def test_what_an_npc_gains_stays_with_the_gms(gm, ana):
    await gm.new("apocalypse", "Bane", npc=True)
    await gm.ok("gm scene", add="Bane")
    edited = await gm.ok("sheet set", character="Bane", field="strength", value="+2")
    assert "+2" not in in_the_open(edited).text + (await ana("log", action=3)).text
    assert "Strength +2" in (await gm("log", action=3)).text


@pytest.mark.parametrize(
    ("system", "field", "value"),
    [("heroes", "damage", "9d6+20"), ("dragonwarriors", "weapon", "d20/9")],
)
async def test_text_that_is_a_figure_is_told_and_locked(approving, gm, ana, system, field, value):
    await ana.new(system, "Ulf")
    was = (await ana.sheet())[field]
    told = await ana.ok("sheet set", field=field, value=value)
    assert "Still being made: 1 change" in in_the_open(told).text
    await submit(ana)
    review = await gm("gm review")
    assert f"{field.title()} {value}" in review.text
    await gm.click(review, "Approve")
    await ana.refused(LOCKED, "sheet set", field=field, value=was)
    await ana.ok("sheet set", field="concept", value="Reaver")


async def test_a_refused_pool_is_pointed_to_a_saved_roll(approved, ana):
    await ana.refused("kind:roll", "power add", name="Mac", pool="wits + alertness")
    await ana.ok("power add", name="Mac", pool="wits + alertness", kind="roll")


async def test_a_review_shows_and_queries_what_was_padded(draft, gm, ana):
    await ana.ok("sheet set", field="soaks", value="aggravated")
    await ana.ok("sheet set", field="health_levels", value="12")
    await ana.ok("power add", name="Huge Size", level=1)
    await ana.ok("power add", name="Razor Claws", effect="+9 damage", lasts="always")
    await ana.ok("gear add", name="Knife", damage=9)
    check = (await ana("sheet check")).text
    for words in ("to soak", "levels to 12", "library says 4", "of Razor Claws", "of Knife"):
        assert words in check
    await submit(ana)
    assert "Soaks aggravated" in (await gm("gm review")).text


async def test_a_garous_template_has_no_npc_lines_and_its_tracks_are_checked(ana):
    await ana.new("werewolf5", "Juno")
    assert "Pool:" not in (await ana("sheet edit")).boxes[0]["value"]
    await ana.ok("sheet set", field="health", value="15")
    await ana.ok("sheet set", field="willpower", value="10")
    check = (await ana("sheet check")).text
    assert "Health to 15" in check and "Willpower to 10" in check


async def test_a_review_excuses_only_the_xp_that_a_gm_gave(draft, gm, ana):
    await ana.ok("sheet set", field="xp", value="40")
    await ana.confirmed("xp spend", trait="brawl")
    await submit(ana)
    review = (await gm("gm review")).text
    assert "40 XP, held or spent, was not given by a GM" in review and "earned" not in review
    await gm.ok("gm award", character="Mara", xp=5)
    review = (await gm("gm review")).text
    assert "40 XP, held or spent" in review and "spent 4 XP from a GM" in review


@pytest.mark.parametrize("value", ["Huge Size", "Huge Size 4"])
@pytest.mark.parametrize("field", ["merits", "Gifts", "flaws", "advantages", "rites", "gear"])
async def test_setting_a_list_names_the_command_for_it(draft, ana, field, value):
    command = "/gear add" if field == "gear" else "/power add"
    await ana.refused(command, "sheet set", field=field, value=value)


@pytest.mark.parametrize(
    ("system", "field", "lower", "rise"),
    [
        ("werewolf5", "willpower", "3", "Willpower +1"),  # Composure 2 and Resolve 2 make 4.
        ("werewolf5", "health", "3", "Health +2"),  # Stamina 2 makes 5.
        ("bluemountain", "rage_bonus", "5", "Rage Bonus +35"),  # WP 20 and Primal Urge 5 make 40.
    ],
)
async def test_a_rise_counts_from_the_figure_that_was_worked_out(ana, system, field, lower, rise):
    await ana.new(system, "Ash")
    assert "Raised" not in in_the_open(await ana.ok("sheet set", field=field, value=lower)).text
    cleared = await ana.ok("sheet set", field=field, value="none")
    assert f"Raised: {rise}." in in_the_open(cleared).text


async def test_a_step_up_starts_from_the_figure_that_was_worked_out(ana):
    await ana.new("werewolf5", "Kai")
    raised = await ana.ok("sheet set", field="health", value="+1")
    assert (await ana.sheet())["health"] == 6 and "Health +1" in in_the_open(raised).text


async def test_clearing_a_standard_pool_says_that_it_rose_to_the_others(ana):
    await ana.ok("sheet new werewolf5", name="Guard", kind="human")
    for field, value in (("physical_pool", "8"), ("social_pool", "1")):
        await ana.ok("sheet set", field=field, value=value)
    cleared = await ana.ok("sheet set", field="social_pool", value="none")
    assert "Social Pool +7" in in_the_open(cleared).text

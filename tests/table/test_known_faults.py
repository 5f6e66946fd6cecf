"""Faults that other dice bots have shipped."""

import asyncio
import re
from datetime import timedelta

import pytest
from markdown_it import MarkdownIt

from tests.support.loopback import EVERYDAY, FORUM_POST, THREAD

EXPIRED = (404, {"code": 10062, "message": "Unknown interaction"})
UNCLEAR = (400, {"code": 40060, "message": "Interaction already acknowledged"})
EMBED_LINKS = 1 << 14


async def test_rage_can_be_set_to_0(ana):
    await ana.new("larp", "Moth")
    await ana.ok("sheet set", field="rage", value="0")
    assert (await ana.sheet())["rage"] == 0


async def test_spending_9_gnosis_out_of_3_is_refused(ana):
    await ana.new("larp", "Moth")
    await ana.refused("has 3", "gnosis", use="gift", amount=9)
    assert (await ana.sheet())["gnosis"] == 3


@pytest.mark.parametrize("system", ["apocalypse", "larp"])
async def test_the_active_character_pays_for_willpower(ana, system):
    await ana.new(system, "Ember")
    await ana.ok("pool", size=3, willpower=True)
    assert (await ana.sheet())["willpower"] == 2


@pytest.mark.parametrize(
    ("failure", "secret", "rage", "posted"),
    [
        (EXPIRED, False, 4, "nothing changed"),
        (UNCLEAR, False, 3, "Fuels a Gift"),
        (UNCLEAR, True, 3, "action #2 stands"),
    ],
)
async def test_a_spend_whose_reply_fails_is_never_silently_charged(
    server, ana, failure, secret, rage, posted
):
    await ana.new("larp", "Moth")
    discord = server.discord
    discord.fail_callbacks.append(failure)
    await discord.send(discord.slash_event(ana.member, "burnrage", use="gift", secret=secret))
    await discord.until(lambda: server.posts()[1:])
    assert posted in str(server.posts()[1]) and (await ana.sheet())["rage"] == rage
    assert not (secret and "Gift" in str(server.posts()))


async def test_two_clicks_an_old_button_and_anothers_button(gm, ana, ben):
    await ana.new("dragonwarriors", "Ulfa")
    await gm.ok("gm rules", rule="steps", value="press")
    board = await gm.ok("combat start")
    await gm.ok("combat join", character="Orc", attack=20)
    blow = await gm.ok("attack", character="Orc", target="Ulfa", faces="1")
    assert "not yours" in (await ben.click(blow, "Apply")).text
    clicks = await asyncio.gather(*(who.click(blow, "Apply") for who in (ana, ana, gm)))
    assert sorted(click.private for click in clicks) == [False, True, True]
    assert (await ana.sheet())["hp"] == 11
    rounds = await asyncio.gather(gm.click(board, "Next round"), gm.click(board, "Next round"))
    assert [r.text for r in rounds if r.private] == [
        "That button is from round 1; it is now round 2."
    ]
    wound = next(click for click in clicks if not click.private)
    assert "spent" in (await ana.click(wound, "Rage")).text


async def test_a_button_works_days_later(world, gm, ana):
    await ana.new("bluemountain", "Ash")
    roll = await gm.ok("rage", character="Ash", faces="22")
    world.now += timedelta(days=90)
    assert "Berserk frenzy" in (await ana.click(roll, "Berserk")).text


async def test_dan_beside_daniel(gm, ana):
    await ana.new("larp", "Daniel")
    await ana.new("larp", "Dan")
    await gm.refused("no character called", "sheet show", character="Dan (the Red)")
    await gm.refused("is taken", "gm rename", character="Dan", name="daniel")
    await gm.ok("gm rename", character="Dan", name="DAN")
    assert [(await ana.sheet(name))["name"] for name in ("dan", "Daniel")] == ["DAN", "Daniel"]


@pytest.mark.parametrize(
    "typed", ["luna’s claw", "  Luna's   Claw ", "LUNAʼS\u00a0CLAW", "Luna's Claw\u200b"]
)
async def test_a_name_as_people_type_it(ana, typed):
    await ana.new("larp", "Luna's Claw")
    assert (await ana.sheet(typed))["name"] == "Luna's Claw"
    assert [*await ana.suggestions("sheet use", "character", typed)] == ["Luna's Claw"]


@pytest.mark.parametrize(
    "text",
    [
        "_Ash_",
        "x\\",
        "@everyone",
        "[a](http://b)",
        "# big",
        "<@1>",
        "`a`",
        "> q",
        "- a",
        "1. a",
        "**a",
        "%",
    ],
)
@pytest.mark.parametrize("plain", ["on", "off"])
async def test_users_text_is_shown_as_typed_and_pings_no_one(gm, ana, text, plain):
    await gm.ok("gm rules", rule="plain_text", value=plain)
    await ana.new("larp", text)
    reply = await ana.ok("burnrage", outburst=text, note=text)
    lines = [line for line in reply.text.splitlines() if "Burns off" not in line]
    tokens = [
        t for line in lines for block in MarkdownIt().parse(line) for t in block.children or [block]
    ]
    assert {t.type for t in tokens} == {"paragraph_open", "text", "paragraph_close"}
    shown = "".join(t.content for t in tokens).replace("\u200b", "")
    assert shown.count(text) == 3 and not reply.pinged and not re.search(r"(?<!\\)<@", reply.text)


async def test_one_person_in_two_servers(new_server):
    here, there = await new_server(), await new_server()
    await here.ana.new("larp", "Moth")
    await there.ana.new("heroes", "Moth")
    assert [(await s.ana.sheet())["system"] for s in (here, there)] == ["larp", "heroes"]


async def all_pages(actor, command):
    text, page = "", await actor(command)
    while "Next page" in page.labels:
        text += page.text
        page = await actor.click(page, "Next page")
    return text + page.text


async def test_more_than_25_of_anything_is_all_reachable(gm):
    names = [f"Wolf {n:02}" for n in range(45)]
    await gm.ok("combat start")
    for name in names:
        await gm.new("larp", name)
        await gm.ok("combat join")
    for command in ("sheet list", "log", "combat status"):
        text = await all_pages(gm, command)
        assert all(name in text for name in names), command
    assert (await all_pages(gm, "gm cards list")).count(" damage") >= 51
    assert len(await gm.suggestions("rage", "character")) == 25
    assert [*await gm.suggestions("rage", "character", "44")] == ["Wolf 44"]


@pytest.mark.parametrize(
    ("command", "options", "limit"),
    [
        ("pool", {"size": 1_000_000}, "at most 50"),
        ("pool", {"size": -3}, "at least 1"),
        ("roll", {"dice": "9999999d999999999"}, "1,000 dice"),
        ("roll", {"dice": "1d1!"}, "1,000 dice"),
        ("roll", {"dice": "d6+" * 70 + "1"}, "200 characters"),
        ("roll", {"dice": "d6", "note": "x" * 6_000}, "300 characters"),
        ("roll", {"dice": " "}, "dice is missing"),
        ("log", {"page": 10**15}, "100,000"),
    ],
)
async def test_a_refusal_names_the_limit(ana, command, options, limit):
    await ana.refused(limit, command, **options)


@pytest.mark.parametrize(
    ("dice", "total"), [("1D20 + 4", 14), ("1d20 − 1", 9), ("1d20+1 to hit", 11)]
)
async def test_dice_as_people_type_them(gm, dice, total):
    assert f"## {total}\n" in (await gm.ok("roll", dice=dice, faces="10")).text


@pytest.mark.parametrize(
    "place",
    [{"channel": THREAD}, {"channel": FORUM_POST}, {"bot_permissions": EVERYDAY & ~EMBED_LINKS}],
)
async def test_threads_forum_posts_and_channels_without_embeds(gm, place):
    there = gm.but(**place)
    await there.new("larp", "Moth")
    await there.ok("combat start")
    reply = await there.ok("combat join")
    assert not reply.messages[0]["content"]
    assert (await gm("combat status")).private == ("channel" in place)


async def test_in_a_direct_message_sheetless_rolls_work_and_the_rest_explains(ana):
    alone = ana.but(guild=0)
    assert "## 7" in (await alone.ok("roll", dice="2d6", faces="3 4")).text
    assert "difficulty 6" in (await alone.ok("pool", size=3)).text
    assert "Full moon" in (await alone.ok("moon")).text
    assert (
        "50.0%" in (await alone("odds", size=1)).text and "/sheet new" in (await alone("help")).text
    )
    await alone.refused("live in servers", "privacy export")
    assert not await alone.suggestions("roll", "character")


async def test_a_wounded_ahroun_in_crinos_under_the_full_moon(ana):
    await ana.new("apocalypse", "Ember", breed="metis")
    await ana.ok("wound", amount=5)
    assert "5 dice (Rage) at difficulty 3" in (await ana.ok("rage")).text


async def test_an_autocomplete_label_works_as_well_as_its_value(gm):
    async def label(command, option, value, **filled):
        return (await gm.suggestions(command, option, value, **filled))[value]

    await gm.new("apocalypse", "Dancer", npc=True)
    await gm.new("apocalypse", "Ember")
    await gm.ok("hand add", card=await label("hand add", "card", "Swipe"))
    await gm.ok("sheet set", field=await label("sheet set", "field", "rage"), value="4")
    await gm.ok("gm rules", rule=await label("gm rules", "rule", "berserk"), value="iq")
    await gm.ok("combat start")
    joining = {
        option: await label("combat join", option, value)
        for option, value in (("character", "Dancer"), ("side", "neutral"))
    }
    assert "Dancer · Combat\n## Joins (neutral)" in (await gm.ok("combat join", **joining)).text
    named = {"name": "Swipe", "target": "Dancer", "weapon": "silver"}
    card = await gm.ok("card", **{o: await label("card", o, value) for o, value in named.items()})
    assert "Dancer" in card.text
    await gm.ok("gm override", roll=await label("gm override", "roll", "1"), outcome="30")
    assert "initiative 30" in (await gm.ok("combat status")).text


async def test_another_systems_option_is_refused_unless_it_asks_for_nothing(ana):
    await ana.new("heroes", "Hrolf")
    await ana.refused("no trade option", "berserk", trade=0)
    await ana.ok("wound", amount=1, silver=False)

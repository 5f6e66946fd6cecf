"""Dice as emoji, portraits, the board's sides and bars, and commands that can be tapped."""

import re

import pytest

from bot.rules.dice.dice import Face
from bot.rules.dice.pool import D10Pool
from bot.rules.systems.werewolf5.dice import RagePool
from bot.ui import emoji
from bot.ui.render.dice import emoji_name, learn_emoji
from tests.support.limits import nodes
from tests.support.made_by_the_book import MARA

PORTRAIT = "https://example.com/mara.png"


@pytest.fixture
async def pictures(world):
    world.discord.takes_emoji = True
    await emoji.upload_missing(world.bot)
    yield
    world.discord.takes_emoji, world.discord.emoji = False, []
    learn_emoji({})


def dice_in(reply):
    return re.findall(r"<:(\w+):\d+>", reply.text)


def test_every_way_that_a_die_can_land_has_a_picture():
    pools = [
        D10Pool(1, difficulty, tens, willpower=True, ones_cancel=cancel)
        for difficulty in range(2, 11)
        for tens in (None, "double", "reroll")
        for cancel in (True, False)
    ]
    pools += [RagePool(1), RagePool(1, rage=1)]
    faces = [Face(die="d10", value=value) for value in range(1, 11)]
    needed = {emoji_name(i) for pool in pools for face in faces for i in pool.icons([face])}
    assert needed == emoji.pictures().keys()


async def test_they_are_uploaded_once(pictures, world):
    first = [*world.discord.emoji]
    await emoji.upload_missing(world.bot)
    assert world.discord.emoji == first and len(first) == len(emoji.pictures())


async def test_a_pool_shows_what_each_die_counted_for(pictures, server, ana):
    await ana.new("apocalypse", "Mara")
    server.load(10, 6, 5, 1)
    rolled = await ana.ok("pool", size="4", specialty=True, willpower=True)
    assert dice_in(rolled) == [
        *("d10_double_10", "d10_hit_6", "d10_miss_5", "d10_bane_1", "d10_bought_0")
    ]
    assert "4 dice at difficulty 6" in rolled.text and "✓" not in rolled.text


async def test_rage_dice_keep_their_place_after_a_reroll(pictures, server, ana):
    await ana.new("werewolf5", "Kai", rage=2)
    server.load(3, 7, 2, 9, 8)
    rolled = await ana.ok("pool", size="4")
    assert dice_in(rolled) == ["d10_miss_3", "d10_hit_7", "rage_bane_2", "rage_hit_9"]
    again = await ana.click(rolled, "Reroll 1 failure (1 Willpower)")
    assert dice_in(again)[:4] == ["d10_hit_8", "d10_hit_7", "rage_bane_2", "rage_hit_9"]


async def test_large_pools_plain_text_and_the_log_keep_figures(pictures, server, ana):
    server.load(*[7] * 21)
    assert "7✓ 7✓" in (await ana.ok("pool", size="17")).text
    number = (await ana.ok("pool", size="2")).number
    assert "7✓ 7✓" in (await ana("log", action=number)).text
    await ana("plaintext")
    assert "7✓ 7✓" in (await ana.ok("pool", size="2")).text


async def test_a_failed_upload_keeps_figures(world, server, ana):
    await emoji.upload_missing(world.bot)
    server.load(7, 7)
    assert "7✓ 7✓" in (await ana.ok("pool", size="2")).text


async def test_dice_that_are_hidden_have_no_pictures(pictures, gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.new("apocalypse", "Bane", npc=True)
    await gm.ok("gm scene", add="Bane")
    assert not dice_in(await gm.ok("pool", size="5", character="Bane"))
    assert len(dice_in(await ana.ok("pool", size="2", against="Bane", resist="5"))) == 2


def thumbnails(reply):
    parts = nodes([message.get("components") for message in reply.messages])
    return [each["media"]["url"] for each in parts if each.get("type") == 11]


async def test_a_portrait_goes_beside_results_and_the_sheet(ana):
    await ana.new("heroes", "Hild")
    await ana.ok("sheet set", field="portrait", value=f" <{PORTRAIT}> ")
    assert thumbnails(await ana.ok("wound", amount=1)) == [PORTRAIT]
    assert thumbnails(await ana.ok("roll", dice="d6")) == [PORTRAIT]
    assert thumbnails(await ana("sheet show")) == [PORTRAIT]
    assert (await ana.fill(await ana("sheet edit"))).text == "Nothing was changed."
    await ana.ok("sheet set", field="portrait", value="none")
    assert not thumbnails(await ana.ok("wound", amount=1))


@pytest.mark.parametrize(
    "link", ["http://example.com/a.png", "mara.png", "https://localhost/a", "https://a:b@c.com/d"]
)
async def test_a_portrait_is_an_https_link(ana, link):
    await ana.new("heroes", "Hild")
    await ana.refused("whole address", "sheet set", field="portrait", value=link)


async def test_the_board_groups_by_side_with_the_bars_that_one_may_see(gm, ana, ben):
    await ana.new("apocalypse", "Mara")
    await ben.new("heroes", "Hild", st=10, en=4)
    await gm.ok("combat start")
    await gm.ok("combat join", character="Guard", attack=3, health=7, initiative=30)
    for player in (ana, ben):
        await player.ok("combat join")
    await ana.ok("wound", amount=2)
    await ben.ok("wound", amount=13)
    board = (await gm.ok("combat status")).text
    assert re.search(r"### Party.*Mara.*### Foes.*Guard", board, re.DOTALL)
    assert "**Mara** ▰▰▰▰▰▱▱" in board and "**Hild** ▰▱▱▱▱▱▱" in board
    assert "▰" not in board.partition("### Foes")[2]
    assert "To act, in order: Guard" in board


async def test_a_whole_sheet_fits_about_two_phone_screens(ana):
    more = ["Mother's Touch", "Falling Touch", "Luna's Armor", "Spirit of the Fray", "Staredown"]
    await ana.paste(MARA.replace("Gifts:", f"Gifts: {', '.join(more)},") + "Gear: Klaive, Rifle")
    shown = await ana("sheet show")
    assert sum(-(-len(line) // 36) for line in shown.text.splitlines()) <= 54
    assert "Brawl 4" in shown.text and "Razor Claws" in shown.text
    for nth in range(15):
        await ana.ok("power add", name=f"Trick {nth}", pool="wits + brawl", effect="+2 damage")
    assert "+2 damage" in (await ana.click(await ana("sheet show"), "Whole sheet")).text


async def test_commands_in_help_and_refusals_can_be_tapped(world, gm, ana):
    ids = {name: command["id"] for name, command in world.discord.commands.items()}
    assert f"</sheet import:{ids['sheet']}>" in (await ana("help")).markdown
    assert f"</combat start:{ids['combat']}>" in (await ana("combat status")).markdown
    # An example with options stays whole, and a group cannot be run.
    assert "`/combat join character:Guard" in (await gm("help")).markdown
    assert "with /sheet new," in (await ana("rage")).markdown


async def test_a_gift_states_its_effect_once(ana):
    await ana.paste(MARA)
    assert (await ana.ok("use", name="Razor Claws")).text.count("2 damage on claws") == 1

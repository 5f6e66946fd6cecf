"""These tests send the largest form of every reply. The stand-in rejects what Discord would."""

import json

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.systems.apocalypse.cards.card import Card
from bot.rules.systems.apocalypse.cards.spreadsheet import write_cards
from bot.ui import delivery, dispatcher, ids
from bot.ui.components import Button
from bot.ui.rate_limit import PER_MINUTE, WHOLE_LOG, RateLimit
from bot.ui.render.reply import Reply, cut_to_fit, messages
from tests.support import loopback
from tests.support.characters import OPTIONS
from tests.support.limits import broken_command_limits


def answers_in(question):
    return sum(len(select["options"]) for select in question.selects.values())


def longest(n, length=50):
    """Make a name of characters that need escaping, which doubles its length."""
    return f"{n:02}".ljust(length, "*")


def test_the_command_tree(world):
    payloads = world.bot.command_payloads()
    assert len(payloads) <= 100 and not [f for p in payloads for f in broken_command_limits(p)]
    assert "…" not in json.dumps(payloads, ensure_ascii=False)  # No description is cut or missing.


@pytest.fixture
def no_deadlines(monkeypatch):
    """Lift the time limits, so that a test of sizes passes however slow the machine is.

    Otherwise autocomplete gives up after two seconds, and the stand-in after three.
    """
    for module, limit in (
        (dispatcher, "SUGGEST_WITHIN_S"),
        (delivery, "DEFER_AFTER_S"),
        (loopback, "DEADLINE_S"),
        (loopback, "ANSWER_WAIT_S"),
    ):
        monkeypatch.setattr(module, limit, 600)


@pytest.mark.parametrize("plain", ["off", "on"])
async def test_the_largest_replies(world, server, gm, plain, no_deadlines):
    note = "*" * 300

    async def whole(reply):
        """Wait for every message of a reply."""
        await world.discord.until(lambda: not world.bot.dispatcher.boundary.busy, seconds=600)
        assert not server.discord.faults, reply.event["data"]
        return reply

    async def run(command, /, **options):
        return await whole(await gm(command, **options))

    await run("gm rules", rule="plain_text", value=plain)
    await run("gm rules", rule="audit_channel", value="here")
    figures = {"rage": 1, "damage": 0, "target_dice": -1, "own_dice": -1, "lasts": "combat"}
    abilities = ["brawl", "melee", "kailindo"] * 10
    cards = [
        Card(name=longest(n), ability=a, note="*" * 200, **figures) for n, a in enumerate(abilities)
    ]
    await run("gm cards import", file=("cards.csv", write_cards(cards)))
    await run("gm cards list")

    await gm.new("apocalypse", "Template")
    dice = {"timer": "for_combat", "kind": "card", "changes": [{"what": "dice", "amount": -1}]}
    effects = [dice | {"source": card.name} for card in cards]
    hand = [{"name": card.name, "ability": card.ability} for card in cards]
    dots = {"brawl": 10, "melee": 10, "kailindo": 10, "tribe": "*" * 50, "lethal": 3}
    garou = await gm.sheet() | dots | {"hand": hand, "effects": effects, "name": longest(0)}
    await gm.click(
        await run("sheet import", file=("s.json", json.dumps(garou).encode())), "Confirm"
    )
    start = await run("combat start", note=note)
    await run("combat join", side="*" * 30)
    for n in range(1, 60):
        player = gm.but(id=gm.id + 100 + n)
        await player.new("bluemountain", longest(n), hp=99)
        await player.ok("combat join", side=longest(n, 30))
        await player.ok("rage", faces="41")
    assert answers_in(await run("card")) == 30
    await run("card", name=longest(1), target=longest(1), note=note)
    round_2 = await run("round", faces="3 70 " * 59, note=note)
    everyone = await whole(await gm.click(round_2, "Everyone"))
    assert longest(59).replace("*", "\\*") in everyone.text
    for label in ("Details", "Act"):
        await whole(await gm.click(round_2, label))
    assert answers_in(await run("gm override", outcome="success")) == 59
    await run("frenzy", character=longest(1), kind="berserk")
    await run("attack", character=longest(1), note=note)
    await run("round", secret=True)
    await run("roll", dice="+".join(["20d10000"] * 22), note=note)
    await run("roll", dice="1000d10000kh1>=1 " + "*" * 180, faces="9 " * 500)
    await run("pool", size=50, specialty=True, note=note)
    await run("odds", size=50, specialty=True)
    for command in (
        "sheet show",
        "sheet list",
        "combat status",
        "log",
        "gm rules",
        "help",
        "privacy delete",
    ):
        await run(command)
    await run("log", view="dice")
    await run("help", topic="e")
    for command, option in (
        ("card", "name"),
        ("hand add", "card"),
        ("attack", "target"),
        ("gm rules", "rule"),
    ):
        assert await gm.suggestions(command, option)
    await run("gm time", passed="hour")
    await run("combat end", note=note)
    undone = await gm.click(await run("gm undo", action=start.number, reason=note), "Confirm")
    await run("log", action=round_2.number)
    assert "Took back" in undone.text


async def test_the_longest_table_of_trades(ana):
    options = OPTIONS["dragonwarriors"] | {"name": longest(1), "rank": 50, "defence": 99}
    await ana.click(await ana("sheet new dragonwarriors", **options), "Confirm")
    assert "Trade 50 + 16 aggressive" in (await ana("odds", attack=99, defence=99)).text


@pytest.mark.parametrize("plain", [False, True])
def test_a_reply_that_is_cut_keeps_its_start_its_end_and_its_buttons(plain):
    lines = [f"Line {n:03} " + "x" * 40 for n in range(200)]
    buttons = [Button("Go", ids.Act(combat=n), new_row=True) for n in range(9)]
    cut = cut_to_fit(Reply([lines], plain, footer="#1", buttons=buttons))
    (kept,) = cut.panels
    assert len([*messages(cut)]) == 1 and len(cut.buttons) == 9
    assert (kept[0], kept[-1]) == (lines[0], lines[-1]) and len(kept) > (35 if plain else 75)
    assert f"… {201 - len(kept)} more lines: see /log." in kept


def test_the_rate_limit_is_per_member_and_per_minute():
    now = [0]
    limit = RateLimit(lambda: now[0])
    for _ in range(PER_MINUTE):
        limit.spend(1)
    with pytest.raises(Refusal, match="600 commands a minute"):
        limit.spend(1)
    limit.spend(2)
    now[0] = 60
    limit.spend(1)


async def test_downloads_count_for_more(gm):
    for _ in range(PER_MINUTE // WHOLE_LOG):
        assert (await gm("gm export")).files
    await gm.refused("a download counts as 30", "log", view="tonight")

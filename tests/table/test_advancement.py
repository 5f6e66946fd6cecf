"""Spending experience, its ledger, and Renown, through real commands."""

import re
from datetime import timedelta

from tests.support.loopback import TABLE
from tests.support.server import in_the_open

ELSEWHERE = TABLE + 1


def number(reply):
    return int(re.findall(r"#(\d+)", reply.text)[-1])


async def figures(member, *names):
    sheet = await member.sheet()
    return tuple(sheet[name] for name in names)


async def ledger(member, **options):
    """Each line's change and balance, newest first, and any opening balance."""
    reply = await member("xp log", **options)
    assert reply.private
    lines = re.findall(r"\*\*([+−]\d+)\*\*.* balance (\d+)", reply.text)
    opening = re.search(r"Opening balance: (\d+)", reply.text)
    moves = [(int(change.replace("−", "-")), int(balance)) for change, balance in lines]
    return moves, opening and int(opening[1])


async def with_xp(gm, ana, xp, system="apocalypse"):
    await ana.new(system, "Mara")
    return await gm.ok("gm award", character="Mara", xp=xp, reason="The *caern* held")


async def test_a_spend_shows_its_price_and_is_paid_once(gm, ana):
    await with_xp(gm, ana, 30)
    assert (await ana.suggestions("xp spend", "trait", "stre"))["Strength"].endswith("8 XP")
    asked, again = [await ana("xp spend", trait="strength") for _ in range(2)]
    assert asked.private and "8 XP" in asked.text
    assert await figures(ana, "strength", "xp") == (2, 30)
    assert "Strength 2 → 3, for 8 XP" in in_the_open(await ana.click(asked, "Confirm")).text
    assert (await ana.click(asked, "Confirm")).private
    assert (await ana.click(again, "Confirm")).private
    assert await figures(ana, "strength", "xp") == (3, 22)


async def test_a_spend_is_an_edit(gm, ana, ben):
    await with_xp(gm, ana, 30)
    await ben.refused("not yours", "xp spend", trait="wits", character="Mara")
    asked = await ana("xp spend", trait="wits")
    await gm.ok("gm rules", rule="sheets", value="gm")
    await ana.refused("Only a GM", "xp spend", trait="wits")
    assert "Only a GM" in (await ana.click(asked, "Confirm")).text
    await gm.confirmed("xp spend", trait="wits", character="Mara")
    assert await figures(ana, "wits", "xp") == (3, 22)


async def test_the_servers_own_gift_has_a_price(gm, ana):
    await with_xp(gm, ana, 30)
    await gm.ok(
        "power add", name="Moon Song", level=1, cost="1 gnosis", shared=True, character="Mara"
    )
    await ana.confirmed("xp spend", trait="moon song")
    await ana.ok("use", name="Moon Song")
    assert await figures(ana, "xp", "gnosis") == (27, 0)


async def test_a_rewrite_drops_a_spend_whose_start_or_price_has_changed(gm, ana):
    await with_xp(gm, ana, 40)
    first = await ana.confirmed("xp spend", trait="strength")
    await ana.confirmed("xp spend", trait="strength")
    await ana.confirmed("xp spend", trait="Razor Claws")
    await gm.rules("gm undo", action=number(first))
    assert await figures(ana, "strength", "xp") == (2, 37)
    assert await ledger(ana) == ([(-3, 37), (40, 40)], 0)


async def test_a_rewrite_never_charges_more(gm, ana):
    await with_xp(gm, ana, 10, "werewolf5")
    await ana.ok("sheet set", field="glory", value="2")
    await ana.ok("power add", name="Eyes of the Owl")
    removal = await ana.ok("power remove", name="Eyes of the Owl")
    await ana.confirmed("xp spend", trait="Catfeet")
    await gm.rules("gm undo", action=number(removal))
    xp, powers = await figures(ana, "xp", "powers")
    assert (xp, [each["name"] for each in powers]) == (10, ["Eyes of the Owl"])


async def test_undoing_an_award_takes_back_what_it_paid_for(gm, ana):
    award = await with_xp(gm, ana, 8)
    await ana.confirmed("xp spend", trait="strength")
    undo = await gm.rules("gm undo", action=number(award))
    assert (await figures(ana, "strength", "xp"), await ledger(ana)) == ((2, 0), ([], 0))
    await gm.rules("gm undo", action=number(undo))
    assert await ledger(ana) == ([(-8, 0), (8, 8)], 0)


async def test_an_npcs_spend_reaches_only_the_gms(gm, ana):
    await gm.new("apocalypse", "Rolf", npc=True)
    await gm.ok("gm award", character="Rolf", xp=30)
    unmet = await gm.confirmed("xp spend", trait="strength", character="Rolf")
    assert "Rolf" not in in_the_open(unmet).text
    await gm.ok("gm scene", add="Rolf")
    met = await gm.confirmed("xp spend", trait="wits", character="Rolf")
    assert "Wits 2 → 3" in (await gm.follow_up(met)).text
    assert not re.search("Wits|Strength|8 XP", in_the_open(met).text + (await ana("log")).text)
    await ana.refused("not yours", "xp log", character="Rolf")
    assert not await ana.suggestions("xp spend", "trait", character="Rolf")


async def test_the_ledger_starts_from_an_opening_balance_and_is_paged(world, gm, ana, ben):
    await ana.paste("Name: Mara\nAuspice: Ahroun\nXP: 7", system="apocalypse")
    assert await ledger(ana) == ([], 7)
    for week in range(11):
        world.now += timedelta(days=7)
        await gm.at(ELSEWHERE).ok("gm award", character="Mara", xp=1, reason=f"*Week* {week}")
    await ana.ok("sheet set", field="xp", value="20")
    assert await ledger(ana) == ([(2, 20), *((1, n) for n in range(18, 9, -1))], None)
    assert await ledger(gm, character="Mara", page=2) == ([(1, 9), (1, 8)], 7)
    assert "Opening balance: 7" in (await ana.click(await ana("xp log"), "Next page")).text
    text = (await ana("xp log")).text
    assert r"\*Week\* 10" in text and f"<t:{int(world.now.timestamp())}:d>" in text
    await ana.refused("no page 3", "xp log", page=3)
    await ben.refused("not yours", "xp log", character="Mara")


async def test_the_ledger_outlasts_the_erasure_of_the_gm_who_made_its_awards(gm, ana):
    await with_xp(gm, ana, 10)
    await gm.ok("sheet set", field="xp", value="12", character="Mara")
    await ana.confirmed("xp spend", trait="strength")
    await gm.click(asked := await gm("privacy delete"), asked.labels[0])
    assert await ledger(ana) == ([(-8, 4), (2, 12), (10, 10)], 0)
    assert "caern" not in (await ana("xp log")).text


async def test_renown_is_temporary_unless_the_gm_says(gm, ana):
    await ana.new("apocalypse", "Mara")
    await gm.refused("Say what to award", "gm award", character="Mara")
    await gm.ok("gm award", character="Mara", glory=2)
    await gm.ok("gm award", character="Mara", glory=3, permanent=True)
    assert await figures(ana, "glory", "temporary_glory") == (3, 2)


async def test_a_gm_grants_the_rite_and_the_rank_and_both_can_be_undone(gm, ana, now):
    await ana.new("apocalypse", "Mara")
    await gm.ok("gm award", character="Mara", glory=3, honor=1, wisdom=1, permanent=True)
    award = await gm.ok("gm award", character="Mara", glory=10)
    await gm.ok("gm time", passed="session")
    assert "Only a GM" in (await ana.click(award, award.labels[0])).text
    await gm.click(award, award.labels[0])
    shown = await now(award)
    await gm.click(shown, shown.labels[0])
    assert await figures(ana, "glory", "temporary_glory", "rank") == (4, 0, 2)
    await gm.rules("gm undo", action=number(award))
    assert await figures(ana, "glory", "temporary_glory", "rank") == (3, 0, 1)


async def test_an_award_tells_players_nothing_of_an_npcs_renown(gm):
    await gm.new("apocalypse", "Rolf", npc=True)
    await gm.ok("gm scene", add="Rolf")
    await gm.ok("gm award", character="Rolf", honor=1, permanent=True)
    award = in_the_open(await gm.ok("gm award", character="Rolf", glory=10, honor=-2, wisdom=-3))
    assert "−3 temporary Wisdom" in award.text
    assert not re.search("Rite|breaks", award.text + "".join(award.labels))

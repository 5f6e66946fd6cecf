"""A rewrite that every later action depends on, after a short campaign and after a longer one."""

import itertools

from tests.bench import campaign
from tests.bench.measures import manager, timed, whole_characters
from tests.support import loopback

EARLIER = campaign.SIZES[:2]


async def _play(discord, actions, *, attacks):
    """Give who made the change to Strength that these actions follow, and its number."""
    mara, rolf = (each.at(loopback.SIDE_ROOM) for each in await whole_characters(discord, 2))
    await timed(discord, mara, "combat start")
    for who in (mara, rolf):
        await timed(discord, who, "orders", defence="dodge")
        await timed(discord, who, "combat join")
    first = last = (await timed(discord, mara, "sheet set", field="strength", value="1")).number
    blows = [
        (mara, "attack", {"target": f"P{rolf.id}"}),
        (rolf, "attack", {"target": f"P{mara.id}"}),
    ]
    plays = itertools.cycle(
        [
            *(blows if attacks else [(who, "wound", {"amount": 1}) for who in (mara, rolf)]),
            (mara, "pool", {"size": "strength + athletics"}),
            *((who, "heal", {"amount": 7}) for who in (mara, rolf)),
            (mara, "round", {}),
        ]
    )
    while last < first + actions:
        who, command, options = next(plays)
        own = {} if command == "round" else {"character": f"P{who.id}"}
        gm = manager().at(loopback.SIDE_ROOM)  # One member would pass the rate limit.
        reply = await timed(discord, gm, command, **own, **options)
        last = last if reply.private else reply.number
    return mara, first


async def rewrite(folder, earlier, later, *, attacks=True):
    """Give the slower of the preview and Confirm, and the longest that another server waits."""
    async with campaign.on_a_copy(folder, earlier) as discord:
        gm, number = await _play(discord, later, attacks=attacks)
        undo = discord.slash_event(gm, "gm undo", action=number)
        preview = await campaign.while_another_server_rolls(discord, undo)
        confirm = discord.click_event(gm, preview.reply, "Confirm")
        done = await campaign.while_another_server_rolls(discord, confirm)
    return max(preview.seconds, done.seconds), max(preview.wait, done.wait)

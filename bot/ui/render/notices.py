"""Whoever saw an action is told when it is overruled, wherever and however that is done."""

from collections.abc import Collection

from bot.table.commands.request import NextStep, Receipt
from bot.table.history.seen_actions import SeenAction, keeper_of, see_action, see_listing
from bot.table.history.visibility import Viewer, anyone_in
from bot.ui import ids
from bot.ui.components import Button
from bot.ui.render import actions
from bot.ui.render.markup import bold, escape, member
from bot.ui.render.reply import Reply, notice
from bot.ui.render.status import status

MOST_CALLED = 60


def reach(receipt: Receipt, viewer: Viewer, *, only_seen: bool = False) -> list[str]:
    listings = receipt.reach.listings(
        lambda each: not only_seen or viewer.may_see(each.entry, each.channel)
    )
    return actions.reach([see_listing(each, viewer) for each in listings])


def of_overruling(receipt: Receipt, gm: Viewer, called: Collection[int]) -> list[tuple[int, Reply]]:
    """Make a notice for each channel, of whatever the ruling's own reply does not tell it.

    Each player is called once. Those in `called` have been already, by the reply.
    """
    ruled, entry = receipt.action, receipt.action.entry
    if not entry.ruling:
        return []
    notices, told = [], {0, gm.user, *called}
    for channel in dict.fromkeys(each.channel for each in (ruled, *receipt.reach)):
        viewer, lines = anyone_in(channel), []
        here = [each for each in receipt.reach if each.channel == channel]
        if channel == ruled.channel and entry.secret:
            lines += _visible_changes(see_action(ruled, viewer))
        reached = {id for each in here for id in receipt.reach.players.get(each.entry.number, ())}
        # A secret's keeper is called in the same words as anyone else, which gives nothing away.
        reached.update(filter(None, map(keeper_of, here)))
        if mentions := sorted(reached - told)[:MOST_CALLED]:
            called_now = " ".join(map(member, mentions))
            lines.append(f"{called_now}, that changes some of your play. See /log.")
        told.update(mentions)
        if channel != ruled.channel or entry.secret:
            lines += reach(receipt, viewer, only_seen=True)
        if lines:
            lines.insert(0, f"{member(entry.user)} has overruled earlier play.")
            reply = Reply([lines], plain=True, private=False, mentions=mentions, waits=False)
            notices.append((channel, reply))
    return notices


def next_step(step: NextStep) -> Reply:
    reply = notice(escape(step.question.message))
    reply.buttons = [
        Button(each.label, ids.Answer(question=step.id, chosen=(at,)), primary=True)
        for at, each in enumerate(step.question.answers)
    ]
    return reply


def _visible_changes(action: SeenAction) -> list[str]:
    lines = []
    for was, now, *_ in action.changes.values():
        if not (was and now):
            continue
        if status(was, dots=False) != status(now, dots=False):
            lines.append(f"{bold(now.name)}: {status(now, dots=False, was=was)}")
        owed = {prompt.owed for prompt in now.prompts}
        lapsed = dict.fromkeys(p.owed for p in was.prompts if p.owed and p.owed not in owed)
        lines += [f"{bold(now.name)} no longer owes: {escape(each)}" for each in lapsed]
    return lines

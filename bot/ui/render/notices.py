"""Whoever saw an action is told when it is overruled, wherever and however that is done."""

from bot.rules.base.text import clip, series
from bot.table.commands.request import Receipt
from bot.table.history.visibility import SeenAction, Viewer, anyone_in, keeper_of, see_action
from bot.ui.render import actions
from bot.ui.render.markup import bold, escape, member
from bot.ui.render.reply import Reply
from bot.ui.render.status import status


def taken_and_restored(receipt: Receipt, viewer: Viewer, *, only_seen: bool = False) -> list[str]:
    taken, restored = (
        [seen for each in logged if not ((seen := see_action(each, viewer)).hidden and only_seen)]
        for logged in (receipt.taken, receipt.restored)
    )
    return actions.taken_and_restored(taken, restored)


def of_overruling(receipt: Receipt, gm: Viewer) -> list[tuple[int, Reply]]:
    """Make a notice for each channel, of whatever the ruling's own reply does not tell it."""
    ruled, entry = receipt.action, receipt.action.entry
    if not (entry.ruling or receipt.overruled):
        return []
    reached = [*receipt.taken, *receipt.restored, *receipt.overruled]
    notices = []
    for channel in dict.fromkeys(each.channel for each in (ruled, *reached)):
        viewer, lines = anyone_in(channel), []
        if channel == ruled.channel and entry.secret:
            lines += _visible_changes(see_action(ruled, viewer))
        secrets: dict[int, list[str]] = {}
        for each in reached:
            if each.channel == channel and (keeper := keeper_of(each)) and keeper != gm.user:
                secrets.setdefault(keeper, []).append(f"#{each.entry.number}")
        for keeper, numbers in secrets.items():
            which = clip(series(numbers, "and"), 200)
            lines.append(f"{member(keeper)}, that changes your secret play, {which}. See /log.")
        if channel != ruled.channel or entry.secret:
            lines += taken_and_restored(receipt, viewer, only_seen=True)
        if lines:
            lines.insert(0, f"{member(entry.user)} has overruled earlier play.")
            notice = Reply([lines], plain=True, private=False, mentions=[*secrets], waits=False)
            notices.append((channel, notice))
    return notices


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

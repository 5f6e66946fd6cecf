"""The slow and plain way to rewrite: play the whole history from nothing, on a second server.

It shares no code with `bot/table/rewriting`. Each request goes to the table as if it were new.
"""

from dataclasses import replace
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.dice.dice import Face
from bot.rules.dice.roller import Roller
from bot.table.commands.logged import request_from
from bot.table.commands.request import Request
from bot.table.commands.settings import SetPlainText
from bot.table.history.entry import Entry
from bot.table.history.recorder import PlayOptions
from bot.table.rewriting.override import Override
from tests.support.histories import History


class Again(Request):
    """One logged action, on the dice that it has had, unless it would cost more than it did."""

    ask: ClassVar = "again"
    entry: Entry
    overrides: tuple[Override, ...]
    faces: dict[str, tuple[Face, ...]]

    def apply(self, uow):
        forced, adjusted = {}, {}
        for override in self.overrides:
            forced[override.roll] = override.outcome
            if override.adjusted:
                earlier = adjusted.get(override.roll, {})
                earlier.pop("difficulty", None)
                adjusted[override.roll] = earlier | override.adjusted
        forced = {key: outcome for key, outcome in forced.items() if outcome}
        dice = Roller(_any_face, logged=self.faces, forced=forced, adjusted=adjusted)
        uow.roller = lambda _: dice
        made = iter(sorted(id for id, was in self.entry.before.characters.items() if not was))
        uow.new_character_id = lambda: next(made)
        options = PlayOptions(secret=self.entry.secret)
        receipt = request_from(self.entry.asked.request).replace(options=options).apply(uow)
        paid, price = self.entry.asked.price, receipt.action.entry.asked.price
        if any(points > paid.get(name, 0) for name, points in price.items()):
            raise Refusal("It costs more.")
        return receipt


def _any_face(sides):
    return 1


async def played_from_nothing(database, log, left_out, overrides, faces):
    """`log` has each action as it was first played, and `faces` has the dice of its rolls."""
    second = History(database, 0)
    refused = set()
    for heading, entry in log:
        caller = replace(second.gm, places=(heading.channel_id,))
        if entry.asked and entry.number not in left_out:
            own = tuple(overrides.get(entry.number, ()))
            again = Again(entry=entry, overrides=own, faces=faces.get(entry.number, {}))
            try:
                await second.table.submit(replace(caller, manager=entry.asked.by_gm), again)
                continue
            except Refusal:
                refused.add(entry.number)
        await second.table.submit(caller, SetPlainText())  # This keeps the numbers in step.
    await second.read()
    return second, refused

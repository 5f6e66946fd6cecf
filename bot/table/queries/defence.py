"""Defend walks a player through what their character owes in a volley, one choice at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.sheets.orders import DODGE, TAKE_IT, Order
from bot.table.commands.play import alike
from bot.table.history.exchanges import SeenExchange, exchange_of, first_of, see_exchange
from bot.table.history.reading import log_of
from bot.table.history.seen_characters import SeenCharacter
from bot.table.history.visibility import anyone_in
from bot.table.unit_of_work import UnitOfWork


class Defence(NamedTuple):
    exchange: SeenExchange
    who: int
    name: str
    for_the_rest: Sequence[Order]  # Each would answer several blows, and spend no point.
    others: Sequence[SeenCharacter]  # The member can answer for these too.


def defence(uow: UnitOfWork, action: int, who: int) -> Defence:
    """If `who` is 0, take the first of the member's characters who owes an answer."""
    found, public = log_of(uow).one(action), anyone_in(uow.caller.channel)
    if not found or not public.may_see(found.entry, found.heading.channel_id):
        raise Refusal("That attack cannot be answered here. /sheet show has what is still open.")
    exchange = exchange_of(uow, first_of(found.entry))
    seen = see_exchange(exchange, public)
    owing = {
        each.id: each
        for each, prompt in seen.offers
        if prompt.owed and (now := exchange.now[each.id]) and uow.rights.controls(now)
    }
    if not (who or owing):
        raise Refusal("No character of yours has anything to answer there.")
    character = uow.present(uow.mine(who or next(iter(owing))))
    number = seen.actions[0].number
    rest = [each for each in (DODGE, TAKE_IT) if alike(uow, character, number, each.id)[1:]]
    others = [each for id, each in owing.items() if id != character.id]
    return Defence(seen, character.id, character.name, rest, others)

"""These requests end a turn, give standing orders, and let a GM correct a combat."""

from dataclasses import replace
from typing import ClassVar

from bot.rules.base.errors import Refusal
from bot.rules.base.text import series
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import Correct
from bot.rules.common.extras import Extra
from bot.rules.common.turns import EndTurn, GiveOrders, turn_is_gone, whose_turn
from bot.rules.sheets.character import Character
from bot.table.commands.acting import Act
from bot.table.commands.characters import actor, player
from bot.table.commands.combat import current, fighters, side_called
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.unit_of_work import UnitOfWork, Who


class EndTheTurn(Request):
    ask: ClassVar = "turn"
    who: Who = None
    combat: int | None = None  # A button gives the combat that it was made for.
    board: int | None = None  # See `Receipt.on_the_board`.
    shown: int = 0  # That board showed this character's turn.

    def apply(self, uow: UnitOfWork) -> Receipt:
        own, now = self._whose(uow), whose_turn(fighters(uow, current(uow, self.combat)))
        act = Act(who=own.id, action=EndTurn(), options=self.options)
        if own.fighting and now and now.id != own.id and not (own.down or turn_is_gone(own)):
            question = f"It is {now.name}'s turn. Give up {own.name}'s, which is still to come?"
            raise TableQuestion(question, [Answer("Give it up", act)])
        return replace(act.apply(uow), on_the_board=self.board)

    def _whose(self, uow: UnitOfWork) -> Character:
        fight = current(uow, self.combat)
        if self.who is not None:
            return uow.mine(self.who)
        now = uow.changes.character(self.shown) if self.shown else whose_turn(fighters(uow, fight))
        if now and uow.rights.controls(now):
            return now
        if uow.gm:
            raise Refusal("Everyone has had their turn. /round starts the next.")
        return actor(uow, None)


class SetOrders(Request):
    ask: ClassVar = "orders"
    orders: GiveOrders
    who: Who = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        character = player(uow, self.who)
        system = RULEBOOK.system_of(character.sheet)
        anothers = not character.npc and character.owner != uow.caller.user
        for id in filter(None, (self.orders.defence, self.orders.frenzy)):
            if not (order := system.order_named.get(id)):
                own = [each.id for each in system.orders]
                known = f" It has {series(own, 'and')}." if own else ""
                raise Refusal(f"{system.title} has no choice for the order “{id}”.{known}")
            if order.spends and anothers:
                raise Refusal(
                    f"That order spends {character.name}'s points, "
                    "so only their player can give it."
                )
        # Orders act for a player unasked, so the player must hear if someone else changes them.
        told = anothers and self.orders != GiveOrders()
        options = self.options.replace(secret=not told)
        receipt = Act(who=character.id, action=self.orders, options=options).apply(uow)
        return replace(receipt, private=not told, calls=(character.owner,) if told else ())


class CorrectFighter(Request):
    ask: ClassVar = "combat set"
    who: Who
    correction: Correct

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("correct a combat")
        character = uow.find(self.who)
        if self.correction.figures and not isinstance(character.sheet, Extra):
            raise Refusal(f"{character.name} has a sheet, so use /sheet set for its numbers.")
        correction = self.correction.replace(side=side_called(self.correction.side))
        return Act(who=character.id, action=correction, options=self.options).apply(uow)

"""A combat can be joined by a character, by copies of an NPC, by stock foes, or by extras."""

from dataclasses import replace
from itertools import count, islice
from typing import ClassVar

from pydantic import Field

from bot.rules.base.errors import Refusal, checked_name, validated
from bot.rules.base.fields import number_field, text_field
from bot.rules.base.mentions import mention_character
from bot.rules.base.text import NAME_LIMIT, fold
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import Join
from bot.rules.common.extras import Extra
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Combat
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import AnySheet, Sheet
from bot.rules.sheets.short_names import short_names_of
from bot.table.commands.characters import MAX_CHARACTER_BUTTONS, actor, check_room, create
from bot.table.commands.combat import MAX_FIGHTERS, admit, current, open_if_needed, side_called
from bot.table.commands.crossing import arriving_beside, players_present
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.history.recorder import Recorder
from bot.table.names import MOST_LISTED, told_apart
from bot.table.stock import stock_foe
from bot.table.unit_of_work import UnitOfWork, Who

_KEPT_BY_A_COPY = ("form", "last_weapon")


def fresh_copy(sheet: Sheet) -> Sheet:
    """A copy is unhurt and rested, but fights in the same form and with the same weapon."""
    kept = {name: value for name, value in sheet if name in _KEPT_BY_A_COPY}
    return sheet.as_new().replace(**kept)


class JoinCombat(Request):
    """Work out whom a member's command or press means, and enlist them."""

    ask: ClassVar = "combat join"
    who: Who = None
    side: str | None = text_field("party, foes, neutral, or any other name", 30, default=None)
    stock: str | None = text_field("GM: a ready-made foe", 100, default=None)
    count: int = number_field("GM: how many alike", 1, MAX_FIGHTERS, default=1)
    # These are the typed figures for an extra.
    figures: dict[str, str | int] = Field(default_factory=dict)
    combat: int | None = None
    board: int | None = None  # See `Receipt.on_the_board`.

    def apply(self, uow: UnitOfWork) -> Receipt:
        if self.stock:
            uow.rights.require_gm("bring in a stock foe")
        combat = current(uow, self.combat)
        if self.stock:
            enlist = self._stock(uow, self.stock)
        elif uow.gm and isinstance(self.who, str) and self._is_extra(uow, self.who, combat):
            enlist = self._extras(uow, checked_name(self.who.removesuffix(" (NPC)")))
        else:
            enlist = self._character(uow)
        return replace(enlist.apply(uow), on_the_board=self.board)

    def _enlist(self, **fields: object) -> "Enlist":
        return Enlist(side=side_called(self.side), options=self.options).replace(**fields)

    def _stock(self, uow: UnitOfWork, typed: str) -> "Enlist":
        foe = stock_foe(typed, uow.games)
        if self.figures:
            raise Refusal(f"{foe.title} has a sheet. Typed figures are for extras, who have none.")
        name = checked_name(self.who.removesuffix(" (NPC)")) if isinstance(self.who, str) else ""
        name = name or foe.name
        numbered = bool(uow.changes.named(f"{name} 1"))
        names = free_names(uow, name, self.count, numbered=numbered)
        return self._enlist(names=names, sheet=foe.sheet(), beside=players_present(uow))

    def _character(self, uow: UnitOfWork) -> "Enlist":
        if self.who is None and self.combat and (not uow.active or uow.active.fighting):
            self._offer_others(uow)
        first = actor(uow, self.who)
        if self.figures:
            raise Refusal(f"{first.name} has a sheet. Typed figures are for extras, who have none.")
        if self.count == 1:
            return self._enlist(who=first.id)
        if not first.npc:
            raise Refusal(f"Only NPCs and extras come in numbers, and {first.name} is neither.")
        copies = self.count if first.fighting else self.count - 1
        return self._enlist(who=first.id, names=free_names(uow, first.name, copies))

    def _offer_others(self, uow: UnitOfWork) -> None:
        """Ask which character joins, since the board's button cannot name one."""
        own = uow.changes.characters([each.id for each in uow.own_characters(2 * MAX_FIGHTERS)])
        if others := [each for each in uow.playable(own) if not each.fighting]:
            joins = self.replace(board=None)
            choices = (Answer(each.name, joins.replace(who=each.id)) for each in others)
            raise TableQuestion("Who joins?", islice(choices, MAX_CHARACTER_BUTTONS))

    def _extras(self, uow: UnitOfWork, name: str) -> "Enlist":
        """Enlist extras. If one of that name is here already, they take its figures and side."""
        named = (c for each in (name, f"{name} 1") for c in uow.changes.named(each))
        here = (c for c in named if c.seat and c.seat.channel == uow.caller.channel)
        original = next((c for c in here if isinstance(c.sheet, Extra)), None)
        known = original.sheet.as_new().model_dump(exclude_defaults=True) if original else {}
        its_side = original.seat.side if original and original.seat else None
        return self._enlist(
            names=free_names(uow, name, self.count, numbered=bool(original)),
            figures=known | self.figures,
            side=side_called(self.side) or its_side,
            beside=players_present(uow),
        )

    def _is_extra(self, uow: UnitOfWork, name: str, combat: Combat) -> bool:
        if not (bearers := uow.names.in_full(name)):
            return not self._is_a_short_name(uow, name)
        found = bearers[-1]
        if not isinstance(found.sheet, Extra) or (bearers[1:] and not self._brings_more):
            return False
        # Naming an extra again brings more of them, and another channel's is not this one.
        elsewhere = found.seat and found.seat.channel != combat.channel
        return bool(elsewhere or self._brings_more)

    @property
    def _brings_more(self) -> bool:
        return bool(self.count > 1 or self.figures)

    def _is_a_short_name(self, uow: UnitOfWork, name: str) -> bool:
        """Guard may be a new extra or the NPC called Guard Captain, so the GM is asked."""
        fits = [each for each in uow.names.answering_to(name) if not each.temporary]
        if any(short_names_of(each).is_surely(fold(name)) for each in fits):
            return True
        if not fits or self._brings_more:
            return False
        if not any(each.npc for each in fits):
            return True
        named = told_apart(fits[:MOST_LISTED])
        answers = [Answer(label, self.replace(who=id)) for id, label in named.items()]
        extra = Answer(f"{name} (no sheet)", self._extras(uow, checked_name(name)))
        raise TableQuestion("Who joins?", [*answers, extra])


def free_names(uow: UnitOfWork, name: str, many: int, *, numbered: bool = False) -> tuple[str, ...]:
    first = 2 if numbered or uow.changes.named(name) else 1 if many > 1 else 0
    names = (f"{name[: NAME_LIMIT - 5].strip()} {n}" if n else name for n in count(first))
    return tuple(islice((name for name in names if not uow.changes.named(name)), many))


class Enlist(Request):
    """Add fighters to a combat. `names` are for copies of `who` or of `sheet`, or for extras."""

    ask: ClassVar = "combat enlist"
    who: int | None = None
    names: tuple[str, ...] = ()
    figures: dict[str, str | int] = Field(default_factory=dict)
    sheet: AnySheet | None = None  # A stock foe's is kept, since its file may be edited later.
    side: str | None = None
    beside: tuple[int, ...] = ()  # Extras and stock foes arrive on their side of the Gauntlet.
    may_open: bool = False  # The Join button that a wound offers can also open the combat.

    def apply(self, uow: UnitOfWork) -> Receipt:
        recorder = self.recorder(uow)
        combat = open_if_needed(recorder) if self.may_open else current(uow)
        first = uow.mine(self.who) if self.who else None
        joiners = self._joiners(recorder, first)
        uow.require_playable(*joiners)
        side = self.side or (first.seat.side if self.names and first and first.seat else None)
        seat = joiners[0].fighting
        if not seat or seat.channel != combat.channel:
            admit(recorder, combat, joiners)
        elif side in (None, seat.side):
            raise Refusal(f"{joiners[0].name} is already in this combat. Give side to change it.")
        join = Join(side=side, secret=self.options.secret)
        recorder.run(joiners, [Step(who=c.id, action=join) for c in joiners], uow.situation(combat))
        return Receipt(recorder.record(JoinCombat.ask))

    def _joiners(self, recorder: Recorder, first: Character | None) -> list[Character]:
        if first and not self.names:
            return [first]
        uow = recorder.uow
        check_room(uow, uow.caller.user, len(names := self.names))
        # A rewrite can bring back characters who had these names.
        if any(map(uow.changes.named, names)):
            names = free_names(uow, names[0].rstrip(" 0123456789"), len(names), numbered=True)
        sheet = fresh_copy(first.sheet) if first else self.sheet
        sheet = sheet or validated(RULEBOOK.extras.sheet, self.figures)
        sheet = arriving_beside(uow, [first.id] if first else self.beside, sheet)
        orders = first.orders if first else None
        made = [create(uow, n, sheet, npc=True, temporary=True, orders=orders) for n in names]
        if first:
            # The log then ties the copies to their original, so a rewrite of it reaches them.
            uow.changes.put_character(first.id, first)
            recorder.say("The copies last until the combat ends.")
            return made if first.fighting else [first, *made]
        if self.sheet:
            recorder.say("Stock foes last until the combat ends.")
            return made
        sheet.check()
        rest = "and the rest have no sheet, so join as extras"
        how = rest if made[1:] else "has no sheet, so joins as an extra"
        recorder.say(f"{mention_character(made[0].id)} {how}.")
        return made

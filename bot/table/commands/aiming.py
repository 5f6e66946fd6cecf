"""A typed action names its target, who must be found, or else asked for."""

from collections.abc import Sequence
from typing import Self

from bot.rules.base.action import Action, AnyAction, Offensive
from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, quoted
from bot.rules.common.attacks import MAX_ASKED, NO_SHEET
from bot.rules.common.powers.actions import Use
from bot.rules.sheets.character import Character
from bot.rules.sheets.conditions import BreakFree
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Targets
from bot.table.commands.crossing import gauntlet_between, with_the_pack
from bot.table.commands.power_targets import (
    MOST_TARGETS,
    group_named,
    ids_of,
    others_at_hand,
    packmates_of,
)
from bot.table.commands.request import Answer, Request, TableQuestion
from bot.table.names import told_apart
from bot.table.unit_of_work import UnitOfWork, Who


def _noun_and_verb(action: Action) -> tuple[str, str]:
    if isinstance(action, Use):
        return "power", "Use"
    return ("blow", "Attack") if isinstance(action, Offensive) else ("contest", "Go on")


class Aimed(Request):
    action: AnyAction
    who: Who = None
    target: int | None = None
    as_typed: bool = False  # The member has confirmed that the target's name is not a slip.
    across: bool = False  # The member has confirmed that it crosses the Gauntlet.

    def aim(self, uow: UnitOfWork, character: Character) -> tuple[Action, int | None]:
        """Give the action with everyone whom it reaches pinned by id, and its one target."""
        action, target = self._aimed_power(uow, character) or self._aimed(uow, character)
        action = with_the_pack(uow, character, action)
        if not (self.across or character.down):
            for id in action.aimed_at(target):
                self._ask_if_across(character, uow.find(id))
        return action, target

    def _ask_if_across(self, attacker: Character, target: Character) -> None:
        if why := gauntlet_between(attacker, target):
            what, verb = _noun_and_verb(self.action)
            anyway = Answer(f"{verb} anyway", self.replace(who=attacker.id, across=True))
            raise TableQuestion(f"{why} Can the {what} cross the Gauntlet?", [anyway])

    def together_with(self, others: Sequence[Self]) -> Self:
        return self.replace(action=self.action.together_with([each.action for each in others]))

    def _aimed_power(self, uow: UnitOfWork, user: Character) -> tuple[Action, int | None] | None:
        """Find a power's several targets, or ask for one that it needs. None leaves it as typed."""
        action, sheet = self.action, uow.present(user).sheet
        if not (isinstance(action, Use) and isinstance(sheet, FullSheet)) or user.down:
            return None
        power = sheet.power_called(action.name)
        if not power or power.is_always_on or self.target or action.group:
            return None
        if action.target == NO_SHEET and self.as_typed:
            return action, None
        if action.target:
            found = uow.names.called(action.target)
            if found and found.id == user.id and power.targets.only_others:
                raise Refusal(f"{power.name} does not work on its user. Name someone else.")
            if found or not ("," in action.target or fold(action.target) in ("pack", "the pack")):
                return None
            return action.replace(target=None, group=group_named(uow, user, action.target)), None
        if power.targets in (Targets.PACK, Targets.PACKMATES):
            return action.replace(group=ids_of(packmates_of(uow, user))), None
        if power.targets.only_others and (others := others_at_hand(uow, user)):
            raise self._on_whom(user, action, others[:MAX_ASKED], several=power.targets.many)
        return None

    def _on_whom(
        self, user: Character, action: Use, others: Sequence[Character], *, several: bool
    ) -> TableQuestion:
        play = self.replace(who=user.id)
        answers = [
            Answer(name, play.replace(action=action.replace(group=(id,))))
            if several
            else Answer(name, play.replace(target=id))
            for id, name in told_apart(others).items()
        ]
        elsewhere = play.replace(action=action.replace(target=NO_SHEET), as_typed=True)
        answers.append(Answer("Someone with no sheet", elsewhere))
        most = min(MOST_TARGETS, len(answers)) if several else 0
        return TableQuestion("On whom? Choose, or name them in target.", answers, most=most)

    def _aimed(self, uow: UnitOfWork, character: Character) -> tuple[Action, int | None]:
        """Find the target. A blow at an unknown name hits someone with no sheet, or asks first."""
        action, seat = self.action, character.seat
        if isinstance(action, BreakFree):
            return action, seat.held_by if seat else None
        if not (action.aims_with and (name := getattr(action, action.aims_with))):
            return action, self.target
        unnamed = action.replace(**{action.aims_with: None})
        is_a_blow = isinstance(action, Offensive)
        if found := uow.names.called(name, struck_by=character if is_a_blow else None):
            on_themselves = found.id == character.id and isinstance(action, Use)
            return unnamed, None if on_themselves else found.id
        if (is_a_blow and self.as_typed) or character.down:
            return action, None
        meant = uow.names.like(name)
        if not meant and (not isinstance(action, Offensive) or action.is_paid_for):
            meant = told_apart([c for c in uow.changes.seated(uow.caller.channel) if c.standing])
        pinned = self.replace(who=character.id)
        others = [
            Answer(label, pinned.replace(action=unnamed, target=id))
            for id, label in meant.items()
            if id != character.id
        ]
        if is_a_blow and not others:
            return action, None
        if is_a_blow:
            others.append(Answer(f"{name} (no sheet)", pinned.replace(as_typed=True)))
        several = len(uow.names.fitting(name)) > 1
        fault = "More than one character is" if several else "There is no character"
        raise TableQuestion(f"{fault} called {quoted(name)}. Who is the target?", others)

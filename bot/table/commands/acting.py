"""These requests carry out one character's action, and join a combat first if it needs one."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Self

from bot.rules.base.action import Action, AnyAction, Button, ButtonId, Joins, Offensive
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.model import Frozen
from bot.rules.common.combat import Correct, Join, Leave, MarkDown
from bot.rules.common.powers.actions import Use
from bot.rules.common.states import SetState
from bot.rules.common.turns import EndTurn, GiveOrders
from bot.rules.engine.play import Step
from bot.rules.engine.situation import Combat, Fighter, Round, Situation, TimePasses
from bot.rules.engine.system import button_meant
from bot.rules.sheets.character import FOES, NEUTRAL, Character, Prompt
from bot.rules.sheets.full_sheet import FullSheet
from bot.table.commands import combat, edits
from bot.table.commands.aiming import Aimed
from bot.table.commands.characters import actor
from bot.table.commands.joining import Enlist
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.commands.time import PassTime
from bot.table.history.entry import Category
from bot.table.history.exchanges import first_of
from bot.table.history.reading import log_of
from bot.table.history.recorder import PlayOptions, Recorder
from bot.table.oversight import Oversight, check_may_fight, is_kept_from_fights, oversight_of
from bot.table.unit_of_work import UnitOfWork


class Pressed(Frozen):
    """A pressed button is known by what it stands for, and not by its place among the others."""

    offered_in: int
    kind: str
    nth: int | None = None
    button: ButtonId

    @classmethod
    def of(cls, prompt: Prompt, button: Button) -> Self:
        return cls(offered_in=prompt.action, kind=prompt.kind, nth=prompt.nth, button=button.id)

    def find(self, character: Character) -> tuple[Prompt, Button]:
        found = [
            (prompt, button)
            for prompt in character.prompts
            if (prompt.action, prompt.kind) == (self.offered_in, self.kind)
            for button in prompt.buttons
            if button.action.do == self.button.do and button.id == self.button
        ]
        if not found:
            raise Refusal(f"{character.name} no longer has that choice.")
        return min(found, key=lambda each: each[0].nth != self.nth)


class Act(Request):
    """A character does a typed action, presses a button, or presses one with typed options."""

    ask: ClassVar = "act"
    who: int
    action: AnyAction | None = None
    target: int | None = None
    pressed: Pressed | None = None
    oversight: Oversight = Oversight.NONE  # The log keeps this, as it rests on other tables' rules.

    def apply(self, uow: UnitOfWork) -> Receipt:
        character = uow.mine(self.who)
        _require_playable(uow, character, self.action)
        if self.target and not self.pressed:
            uow.require_playable(*uow.changes.characters([self.target]))
        step, faces = self._step_and_faces(uow, character)
        action, oversight = step.action, self._oversight(uow, character, step.action)
        recorder = self.recorder(uow, oversight=oversight)
        if faces and not self.options.faces:
            recorder.roller = uow.roller(faces)
        if action.edits_sheet:
            uow.rights.require_sheet_rights(character if action.locked_in_combat else None)
        by_hand = action.edits_sheet or isinstance(action, SetState | Correct)
        if not (by_hand or isinstance(action, GiveOrders | Leave)):
            recorder.note_playing(character)
        cast, steps, situation = _with_joining(recorder, character, step)
        try:
            if action.spends_xp and oversight is Oversight.FULL:
                edits.ask_to_spend(recorder, character, action)
                return Receipt(recorder.record(action.command, Category.SHEET))
            result = recorder.run(cast, steps, situation)
        except Refusal as refusal:
            raise as_question(refusal, uow, character, self.options.replace(continues=0)) from None
        kind = action.command or action.do
        if result.only_looked:
            return Receipt(recorder.draft(kind), logged=False)
        if not (self.options.continues or self.options.secret):
            _point_here(recorder, character, result.cast[character.id])
        if action.edits_sheet:
            was, now = uow.present(character).sheet, result.cast[character.id]
            if not action.spends_xp:  # A spend has said what it bought.
                edits.tell_what_rose(recorder, was, now)
            edits.hold_to_approval(recorder, was, now, oversight)
        recorder.confidential = action.edits_sheet
        if by_hand or isinstance(action, MarkDown | Leave):
            recorder.hide_unmet_npcs()
        if isinstance(action, GiveOrders) and not self.options.secret:
            _tell_of_orders(recorder, character)
        return Receipt(recorder.record(kind, Category.SHEET if by_hand else Category.PLAY))

    def _oversight(self, uow: UnitOfWork, character: Character, action: Action) -> Oversight:
        if uow.gm or character.approval.is_a_draft or not action.edits_sheet:
            return Oversight.NONE
        return self.oversight if uow.is_rerun else oversight_of(uow, character)

    def _step_and_faces(self, uow: UnitOfWork, character: Character) -> tuple[Step, str]:
        """A button may have dice waiting that were entered with its attack."""
        if not self.pressed:
            assert self.action
            return Step(who=self.who, action=self.action, target=self.target), ""
        prompt, button = self.pressed.find(uow.present(character))
        return Step.pressing(self.who, prompt, button, self.action), prompt.faces


def _require_playable(uow: UnitOfWork, character: Character, action: Action | None) -> None:
    """A character of a game that is turned off can still be got out of a combat's way."""
    if not isinstance(action, Leave | MarkDown | EndTurn):
        uow.require_playable(character)


def _with_joining(
    recorder: Recorder, character: Character, step: Step
) -> tuple[list[Character], list[Step], Situation]:
    """Give the characters in a step, and the steps that bring them into a combat if need be."""
    uow, action = recorder.uow, step.action
    if step.target == step.who:
        raise Refusal(f"{character.name} cannot be their own target. Name someone else.")
    if isinstance(action, Offensive):
        cast = [character, *([uow.find(step.target)] if step.target else [])]
        joins, situation = _bring_into_combat(recorder, cast)
        return cast, [*joins, step], situation
    cast = uow.changes.characters([step.who, *sorted(step.characters - {step.who})])
    if not (character.fighting or step.answers) and any(each.fighting for each in cast):
        check_may_fight(uow, character)  # A power can reach into a fight without joining it.
    steps = [step if any(each.id == step.target for each in cast) else step.replace(target=None)]
    # The board would show an NPC that the GM is still keeping out of sight.
    unseen = character.npc and (recorder.options.secret or isinstance(action, SetState))
    if not unseen and (drawn_in := _drawn_in(uow, character, step, cast)):
        joins, situation = _bring_into_combat(recorder, drawn_in)
        return cast, [*joins, *steps], situation
    situation = uow.situation(fight := uow.combat_of(character))
    if fight and action.needs_roster and not steps[0].target:
        situation = situation.replace(roster=recorder.roster(fight))
    if not (action.edits_sheet or unseen) and (beside := _combat_beside(recorder, character)):
        # They must join the combat, or its rounds would never count down a timer that this starts.
        join = Join(secret=recorder.options.secret, if_counting=True)
        steps.append(Step(who=step.who, action=join, incidental=True))
        situation = situation.replace(combat=beside)
    if fight and (isinstance(action, Leave) or fight.channel != uow.caller.channel):
        recorder.rely_on_combat(fight.channel)
    return cast, steps, situation


def _drawn_in(
    uow: UnitOfWork, character: Character, step: Step, cast: Sequence[Character]
) -> list[Character]:
    """List whom a challenge or a power brings into the combat here, so that it costs a turn."""
    action, joins, here = step.action, step.action.joins, uow.caller.channel
    if isinstance(action, Use) and isinstance(sheet := uow.present(character).sheet, FullSheet):
        power = sheet.power_called(action.name)
        joins = action.joins_by(power) if power else joins
    if joins is Joins.NO_ONE or character.down or is_kept_from_fights(uow, character):
        return []
    fights = {each.id: each.fighting.channel for each in cast if each.fighting}
    if fights.get(character.id, here) != here or not uow.changes.combat(here):
        return []
    if joins is Joins.ACTOR_IF_AT_A_FIGHTER and here not in fights.values():
        return []
    sides = cast if joins is Joins.BOTH_SIDES else [character]
    return [each for each in sides if not each.fighting]


def _tell_of_orders(recorder: Recorder, character: Character) -> None:
    """The channel hears that a GM changed a player's orders, and only the player learns to what."""
    recorder.events = [event.replace(audience=Audience.OWNER) for event in recorder.events]
    recorder.announce("Standing orders", "Changed by the GM", character.id)
    recorder.say("Their player can see them with /orders.", character.id)
    recorder.confidential = True


def _point_here(recorder: Recorder, was: Character, now: Character) -> None:
    """When a blow is answered away from its own message, that message says where to look."""
    for prompt in was.prompts:
        answered = prompt.is_a_blow and not now.prompt(prompt.key)
        if answered and (offer := log_of(recorder.uow).one(prompt.action)):
            recorder.answers = first_of(offer.entry)


def _combat_beside(recorder: Recorder, character: Character) -> Combat | None:
    """Give the channel's combat, if the character is in none and there is room in it."""
    uow = recorder.uow
    if character.seat or is_kept_from_fights(uow, character):
        return None
    beside = uow.changes.combat(uow.caller.channel)
    if not beside or uow.changes.count_seated(beside.channel) >= combat.MAX_FIGHTERS:
        return None
    recorder.rely_on_combat(beside.channel)
    return beside


def _side_for(uow: UnitOfWork, newcomer: Character, roster: Sequence[Fighter]) -> str:
    """Pick a newcomer's side. A player joins the other players, whatever their side is called."""
    if newcomer.seat or newcomer.npc:
        return newcomer.seat.side if newcomer.seat else newcomer.default_side
    sides = {each.id: each.side for each in roster if each.side not in (FOES, NEUTRAL)}
    players = Counter(sides[each.id] for each in uow.changes.characters(sides) if not each.npc)
    return players.most_common(1)[0][0] if players else newcomer.default_side


def _bring_into_combat(recorder: Recorder, cast: list[Character]) -> tuple[list[Step], Situation]:
    uow, fight = recorder.uow, combat.open_if_needed(recorder)
    roster = list(recorder.roster(fight))
    newcomers = [each for each in cast if all(each.id != fighter.id for fighter in roster)]
    if newcomers:
        combat.admit(recorder, fight, newcomers)
    joins = []
    for newcomer in newcomers:
        side = _side_for(uow, newcomer, roster)
        roster.append(Fighter(newcomer.id, side, newcomer.standing))
        join = Join(side=side, secret=recorder.options.secret)
        joins.append(Step(who=newcomer.id, action=join, incidental=True))
    return joins, uow.situation(fight).replace(roster=tuple(roster))


class Play(Aimed):
    """Work out whom a typed action is aimed at, and which button it presses."""

    ask: ClassVar = "play"
    answers: str | None = None  # A question's button gives the key of the prompt that it answers.

    def apply(self, uow: UnitOfWork) -> Receipt:
        if isinstance(self.action, SetState | MarkDown):
            uow.rights.require_gm("impose or end a state")
        character = actor(uow, self.who)
        _require_playable(uow, character, self.action)
        action, target = self.aim(uow, character)
        try:
            meant = button_meant(uow.present(character), action, self.answers)
        except Refusal as refusal:
            raise as_question(refusal, uow, character, self.options) from None
        act = Act(who=character.id, action=action, target=target, options=self.options)
        if meant:
            # Typing a button's own figure, as in /wound 3 for "Apply 3", is just a press of it.
            adds = Step.pressing(character.id, *meant, action).action != meant[1].action
            act = act.replace(pressed=Pressed.of(*meant), action=action if adds else None)
        return act.apply(uow)


def as_question(
    refusal: Refusal, uow: UnitOfWork, character: Character, options: PlayOptions
) -> TableQuestion:
    answers = (
        Answer(uow.with_names(button.label), request_for(button, character, options))
        for button in refusal.buttons
        if uow.gm or not button.gm
    )
    most = refusal.most if isinstance(refusal, Question) else 0
    return TableQuestion(uow.with_names(refusal.message), answers, most=most)


def request_for(button: Button, character: Character, options: PlayOptions) -> Request:
    action, who = button.action, character.id
    if isinstance(action, TimePasses):
        return PassTime(span=action.span)
    if isinstance(action, Join):
        return Enlist(who=who, may_open=True, options=options)
    if isinstance(action, Round):
        return combat.NextRound(who=who, alone=True, options=options)
    play = Play(action=action, who=who, target=button.target, options=options)
    return play.replace(answers=button.answers, as_typed=True, across=True)

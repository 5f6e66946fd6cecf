"""One character's action, whether typed or pressed."""

from bot.rules import sheetless
from bot.rules.action import Action, AnyAction
from bot.rules.character import FOES, PARTY, Button, Character
from bot.rules.commands import HandChange
from bot.rules.events import NOBODY
from bot.rules.happenings import Edit, Join, Leave, MarkDown, Round, SetState, TimePasses
from bot.rules.play import Step, typed_step
from bot.rules.refusal import Refusal
from bot.rules.situation import Situation
from bot.rules.system import system_of
from bot.table import combat
from bot.table.desk import Desk, Who
from bot.table.entry import Category
from bot.table.journal import Journal
from bot.table.request import Done, Manner, Option, Question, Request
from bot.table.sheets import actor
from bot.table.story import PassTime

_EDITS = (Edit, HandChange)


class Play(Request):
    ask: str = "play"
    action: AnyAction
    who: Who = None
    target: int | None = None

    def apply(self, desk: Desk) -> Done:
        if isinstance(self.action, SetState | MarkDown):
            desk.require_gm("impose or end a state")
        if type(self.action) in sheetless.RULES:
            character = desk.mine_if_any(self.who)
            if not character or type(self.action) not in system_of(character.sheet).handlers:
                return self._without_a_sheet(desk, character)
        character = actor(desk, self.who)
        if isinstance(self.action, _EDITS):
            desk.require_sheet_rights(character if isinstance(self.action, Edit) else None)
        action, target = self.action, self.target
        if (name := getattr(action, "target", None)) and (found := desk.called(name)):
            action, target = action.but(target=None), found.id
        return act(desk, typed_step(desk.present(character), action, target), self.manner)

    def _without_a_sheet(self, desk: Desk, character: Character | None) -> Done:
        journal = Journal(desk, self.manner)
        if character:
            journal.name(character)
        journal.run([], [Step(who=NOBODY, action=self.action)], desk.situation())
        return Done(journal.record(self.action.do))


class Press(Request):
    ask: str = "press"
    who: int
    offered_in: int
    key: str
    index: int

    def apply(self, desk: Desk) -> Done:
        character = desk.present(desk.mine(self.who))
        prompts = [p for p in character.prompts if (p.action, p.key) == (self.offered_in, self.key)]
        if not prompts or self.index >= len(prompts[0].buttons):
            raise Refusal(
                "That button is spent: it was used or overruled, or its moment has passed. "
                f"/sheet show has the buttons that are open for {character.name}."
            )
        button = prompts[0].buttons[self.index]
        if button.gm:
            desk.require_gm(f"press {button.label}")
        if isinstance(button.action, Join | Round | TimePasses):
            return _request_for(button, character, self.manner).apply(desk)
        step = Step(who=self.who, action=button.action, target=button.target, answers=self.key)
        return act(desk, step, self.manner)


def act(desk: Desk, step: Step, manner: Manner) -> Done:
    journal, character, action = Journal(desk, manner), desk.find(step.who), step.action
    if step.target == step.who:
        raise Refusal(f"{character.name} cannot be their own target. Name someone else.")
    if action.offensive:
        cast = [character, *([desk.find(step.target)] if step.target else [])]
        joins, situation = _bring_into_combat(journal, cast)
    else:
        cast = desk.ledger.characters([step.who, *filter(None, [step.target])])
        step = step if len(cast) > 1 else step.but(target=None)
        joins, situation = [], desk.situation(desk.combat_of(character))
    if isinstance(action, Leave) and character.fighting:
        journal.rely_on_combat(character.fighting.channel)
    if action.reads_cards:
        names = [*character.sheet.card_names(), action.card_named]
        situation = situation.but(cards=desk.cards(names))
    try:
        result = journal.run(cast, [*joins, step], situation)
    except Refusal as refusal:
        raise _with_options(refusal, desk, character, manner) from None
    if result.only_looked:
        return Done(journal.draft(action.do), logged=False)
    edits = isinstance(action, (*_EDITS, SetState))
    return Done(journal.record(action.do, Category.SHEET if edits else Category.PLAY))


def _bring_into_combat(journal: Journal, cast: list[Character]) -> tuple[list[Step], Situation]:
    desk, fight = journal.desk, combat.open_if_needed(journal)
    sides = combat.sides_of(combat.fighters(desk, fight))
    side_of = {character.id: side for character, side in sides}
    newcomers = [character for character in cast if character.id not in side_of]
    if newcomers:
        combat.admit(journal, fight, newcomers)
    joins = []
    for newcomer in newcomers:
        side = newcomer.seat.side if newcomer.seat else newcomer.default_side
        if any(side_of.get(other.id) == side for other in cast):  # they are fighting each other
            side = FOES if side == PARTY else PARTY
        side_of[newcomer.id] = side
        sides.append((newcomer, side))
        join = Join(side=side, secret=journal.manner.secret)
        joins.append(Step(who=newcomer.id, action=join, aside=True))
    return joins, combat.with_roster(desk.situation(fight), sides)


def _with_options(refusal: Refusal, desk: Desk, character: Character, manner: Manner) -> Question:
    return Question(
        refusal.message,
        (
            Option(label=button.label, request=_request_for(button, character, manner))
            for button in refusal.buttons
            if desk.gm or not button.gm
        ),
    )


def _request_for(button: Button, character: Character, manner: Manner) -> Request:
    action: Action = button.action
    if isinstance(action, TimePasses):
        return PassTime(span=action.span)
    if isinstance(action, Join):
        return combat.JoinCombat(who=character.id, offered=action, manner=manner)
    if isinstance(action, Round):
        return combat.NextRound(who=character.id, alone=True, manner=manner)
    return Play(action=action, who=character.id, target=button.target, manner=manner)

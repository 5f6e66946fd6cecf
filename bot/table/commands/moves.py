"""The Act panel offers the moves that would work now, and makes the one that is chosen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple
from zlib import crc32

from pydantic import Field

from bot.rules.base.action import Button
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import series
from bot.rules.catalog import RULEBOOK
from bot.rules.common.combat import MarkDown
from bot.rules.common.turns import done_with_turn, whose_turn
from bot.rules.engine.context import Resolution, RuleContext
from bot.rules.engine.play import NO_DICE, Step
from bot.rules.engine.system import Move
from bot.rules.engine.trials import Trial, try_out
from bot.rules.sheets.character import FOES, NEUTRAL, Character
from bot.rules.sheets.sheet import Sheet
from bot.store.pacing import paced
from bot.table.changes import roster_of
from bot.table.commands.acting import Play
from bot.table.commands.combat import current, fighters
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.unit_of_work import UnitOfWork

MOST_AT_ONCE = 20
MOST_TRIALS = 300  # One press tries about this many pairs of a move and a target.
_PRICES = 100


class OpenMove(NamedTuple):
    move: Move
    cost: dict[str, int]

    @property
    def key(self) -> int:
        """A menu identifies a move by its label's checksum and the cost that was shown."""
        return crc32(self.move.label.encode()) * _PRICES + min(_PRICES - 1, sum(self.cost.values()))

    def is_named_by(self, key: int) -> bool:
        return self.key // _PRICES == key // _PRICES


def _in_words(cost: Mapping[str, int]) -> str:
    return series((f"{points} {label}" for label, points in cost.items()), "and")


def _side_of(character: Character) -> str:
    return character.seat.side if character.seat else NEUTRAL


def targets_for(character: Character, everyone: Sequence[Character]) -> list[Character]:
    """List the other fighters with standing enemies first, led by the last one attacked."""
    seat = character.seat
    assert seat

    def nearness(other: Character) -> tuple[bool, ...]:
        side = _side_of(other)
        return not other.standing, side == seat.side, side == NEUTRAL, other.id != seat.target

    return sorted((each for each in everyone if each.id != character.id), key=nearness)


class Battlefield:
    """A battlefield holds a combat as it stands, to ask what each of its fighters could do."""

    def __init__(self, uow: UnitOfWork, expected: int | None) -> None:
        self.combat = current(uow, expected)
        self.fighters = [uow.present(each) for each in fighters(uow, self.combat)]
        self.situation = uow.situation(self.combat).replace(roster=roster_of(self.fighters))
        cast = {each.id: each for each in self.fighters}
        self._uow = uow
        self._resolution = Resolution(RULEBOOK, self.situation, uow.library(), NO_DICE, cast)

    def own(self, id: int) -> Character:
        if not (character := self._resolution.cast.get(id)):
            raise Refusal("That character has left this combat. Press Act again.")
        self._uow.rights.require_control(character)
        return character

    def moves(self, character: Character) -> Iterator[Move]:
        ctx: RuleContext[Sheet] = RuleContext(self._resolution, character.id)
        yield from RULEBOOK.system_of(character.sheet).moves_of(ctx)
        if self._uow.gm:
            down = bool(character.seat and character.seat.down)
            yield Move("Stand up again" if down else "Mark down", MarkDown(down=not down))

    def trial(self, character: Character, move: Move, target: int | None) -> Trial:
        button = Button(label="", action=move.action, target=target, gm=self._uow.gm)
        return try_out(self._resolution, character.id, button)

    def open_moves(self, character: Character) -> list[OpenMove]:
        """Try each aimed move on the likeliest enemy, and then on friends, the hurt ones first."""
        others, moves = targets_for(character, self.fighters), [*paced(self.moves(character))]
        friends = [each for each in others if _side_of(each) == _side_of(character)]
        friends.sort(key=lambda each: not any(t.total(each.sheet) for t in each.sheet.tracks))
        tries = max(2, MOST_TRIALS // max(1, sum(move.aimed for move in moves)))
        likeliest = [each.id for each in (*others[:1], *friends)][:tries]
        found = []
        for move in paced(moves):
            trials = (self.trial(character, move, id) for id in (likeliest if move.aimed else [0]))
            works = (t for t in trials if not t.refusal or isinstance(t.refusal, Question))
            if trial := next(works, None):
                found.append(OpenMove(move, trial.cost))
        return found

    def yet_to_act(self) -> list[Character]:
        """List the waiting NPCs on the side whose turn it is, or else the waiting foes."""
        done, now = done_with_turn(self.fighters), whose_turn(self.fighters)
        side = now.seat.side if now and now.npc and now.seat else FOES
        npcs = (c for c in self.fighters if c.npc and _side_of(c) == side)
        return [each for each in npcs if each.id not in done and not each.down][:MOST_AT_ONCE]


class MakeMove(Request):
    ask: ClassVar = "move"
    combat: int
    who: int
    key: int
    target: int | None = None

    def apply(self, uow: UnitOfWork) -> Receipt:
        field = Battlefield(uow, self.combat)
        character = field.own(self.who)
        moves = (
            move for move in field.moves(character) if OpenMove(move, {}).is_named_by(self.key)
        )
        if not (move := next(moves, None)):
            raise Refusal(f"{character.name} can no longer do that. Press Act again.")
        play = Play(action=move.action, who=character.id, target=self.target)
        cost = field.trial(character, move, self.target).cost
        if sum(cost.values()) > self.key % _PRICES:  # The panel showed a lower cost.
            price = _in_words(cost)
            raise TableQuestion(f"{move.label} now costs {price}.", [Answer(f"Pay {price}", play)])
        return play.apply(uow)


class Volley(Request):
    """Several fighters make their usual attacks, in one action."""

    ask: ClassVar = "attack"
    combat: int | None = None
    attackers: tuple[int, ...] = ()  # If this is empty, all who have yet to act attack.
    target: int | None = None  # If this is None, each picks its own target.
    aims: dict[int, int] = Field(default_factory=dict)  # The log keeps the target that each picked.
    # The GM has agreed to this price for each attacker.
    agreed: dict[int, int] = Field(default_factory=dict)

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("send NPCs in together")
        field = Battlefield(uow, self.combat)
        attackers = [*map(field.own, self.attackers)] or field.yet_to_act()
        if self.aims:
            here = {each.id: each for each in field.fighters}
            attackers = [here[id] for id in self.aims if id in here]
        steps: list[Step] = []
        excused, costs = [], {}
        for attacker in attackers:
            try:
                so_far = Counter(step.target for step in steps)
                step, costs[attacker.id] = self._attack(field, attacker, so_far)
                steps.append(step)
            except Refusal as refusal:
                excused.append(refusal.message)
        if not steps:
            raise Refusal(excused[0] if excused else "Every NPC has had its turn.")
        self._ask_before_spending(field, costs)
        aims = {each.id: 0 for each in attackers} | {step.who: step.target or 0 for step in steps}
        recorder = self.recorder(uow, combat=None, attackers=(), aims=aims)
        involved = {id for step in steps for id in step.characters}
        recorder.run(uow.changes.characters(sorted(involved)), steps, field.situation)
        sent = {step.who for step in steps}
        for attacker in attackers:
            if attacker.id not in sent:
                recorder.say("Has no one that they can attack.", attacker.id)
        return Receipt(recorder.record(self.ask))

    def _ask_before_spending(self, field: Battlefield, costs: Mapping[int, dict[str, int]]) -> None:
        """No button for a volley shows a price, so any price is shown here before it is taken."""
        points = {id: sum(cost.values()) for id, cost in costs.items() if cost}
        if all(price <= self.agreed.get(id, 0) for id, price in points.items()):
            return
        pinned = self.replace(combat=field.combat.id, attackers=tuple(costs))
        answers = [Answer("Pay and attack", pinned.replace(agreed=points))]
        if free := tuple(id for id in costs if id not in points):
            answers.append(Answer("Attack without them", pinned.replace(attackers=free)))
        prices = (f"{field.own(id).name} {_in_words(costs[id])}" for id in points)
        raise TableQuestion(f"That costs {series(prices, 'and')}.", answers)

    def _attack(
        self, field: Battlefield, attacker: Character, so_far: Counter[int | None]
    ) -> tuple[Step, dict[str, int]]:
        """Give the attacker's usual attack on the best target that it can reach, and its cost."""
        usual = next((move for move in field.moves(attacker) if move.aimed), None)
        seat = attacker.seat
        assert seat
        enemies = [
            each.id
            for each in targets_for(attacker, field.fighters)
            if each.standing and _side_of(each) not in (seat.side, NEUTRAL)
        ]
        enemies.sort(
            key=lambda id: (id != self.aims.get(attacker.id), id != seat.target, so_far[id])
        )
        targets = [id for id in ([self.target] if self.target else enemies) if id != attacker.id]
        targets = [id for id in targets if any(each.id == id for each in field.fighters)]
        if not usual or not targets:
            raise Refusal(f"{attacker.name} has no one to attack.")
        refusals = []
        for target in targets[: MOST_TRIALS // MOST_AT_ONCE]:
            refusal, cost, _ = field.trial(attacker, usual, target)
            if not refusal:
                return Step(who=attacker.id, action=usual.action, target=target), cost
            refusals.append(refusal)
        raise refusals[0]

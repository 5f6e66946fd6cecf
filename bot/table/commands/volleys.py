"""Several fighters attack in one action, and those who cannot are skipped."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import starmap
from typing import ClassVar, NamedTuple

from pydantic import Field

from bot.rules.base.errors import Refusal
from bot.rules.base.mentions import mention_character
from bot.rules.base.text import fold, series
from bot.rules.common.powers.actions import Use
from bot.rules.common.turns import actions_left
from bot.rules.engine.play import Step
from bot.rules.sheets.character import Character
from bot.table.commands.crossing import gauntlet_between
from bot.table.commands.moves import MOST_AT_ONCE, MOST_TRIALS, Battlefield, OpenMove, in_words
from bot.table.commands.request import Answer, Receipt, Request, TableQuestion
from bot.table.history.seen_characters import see_character
from bot.table.history.visibility import Viewer
from bot.table.history.volleys import VOLLEY
from bot.table.unit_of_work import UnitOfWork

USUAL = 0  # This stands for a move's key when each makes its usual attack.


class Plan(NamedTuple):
    steps: list[Step]
    costs: dict[int, dict[str, int]]
    skipped: dict[int, str]  # Anyone may know these reasons.

    @property
    def excuses(self) -> str:
        by_reason: dict[str, list[str]] = {}
        for id, why in self.skipped.items():
            by_reason.setdefault(why, []).append(mention_character(id))
        told = "; ".join(f"{series(names, 'and')} ({why})" for why, names in by_reason.items())
        return f"Skipped: {told}." if told else ""


class Volley(Request):
    ask: ClassVar = VOLLEY
    combat: int | None = None
    round: int | None = None  # A public button gives the round that it was made for.
    attackers: tuple[int, ...] = ()  # If this is empty, all who have yet to act attack.
    target: int | None = None  # If this is None, each picks its own target.
    move: int = USUAL  # Whoever cannot make the move with this key makes their usual attack.
    aims: dict[int, int] = Field(default_factory=dict)  # The log keeps the target that each picked.
    # The GM has agreed to this price for each attacker.
    agreed: dict[int, int] = Field(default_factory=dict)
    across: bool = False  # The GM has confirmed that blows cross the Gauntlet.

    def apply(self, uow: UnitOfWork) -> Receipt:
        uow.rights.require_gm("send NPCs in together")
        field = Battlefield(uow, self.combat)
        if self.round not in (None, field.combat.round):
            raise Refusal(f"That button was for round {self.round}. Press Act.")
        named = (*self.attackers, self.target)
        uow.require_playable(*(each for each in field.fighters if each.id in named))
        steps, costs, skipped = plan = self.plan(field)
        self._ask_if_across(field, plan)
        if not steps:
            raise Refusal(
                f"No one can attack. {plan.excuses}" if skipped else "Every NPC has had its turn."
            )
        self._ask_before_spending(field, costs)
        aims = {step.who: step.target or 0 for step in steps}
        aims = {each.id: aims.get(each.id, 0) for each in self._attackers(field)}
        recorder = self.recorder(uow, combat=None, round=None, attackers=(), aims=aims, across=True)
        # A rewrite must come back here if it frees someone who was skipped.
        involved = {id for step in steps for id in step.characters} | skipped.keys()
        recorder.run(uow.changes.characters(sorted(involved)), steps, field.situation)
        if skipped:
            recorder.say(plan.excuses)
        return Receipt(recorder.record(self.ask))

    def _attackers(self, field: Battlefield) -> Sequence[Character]:
        if self.aims:
            here = {each.id: each for each in field.fighters}
            return [here[id] for id in self.aims if id in here]
        return [*map(field.own, self.attackers)] or field.yet_to_act()

    def plan(self, field: Battlefield) -> Plan:
        plan = Plan([], {}, {})
        for attacker in self._attackers(field):
            found = self._attack(field, attacker, Counter(step.target for step in plan.steps))
            if isinstance(found, str):
                plan.skipped[attacker.id] = found
            else:
                plan.steps.append(found[0])
                plan.costs[attacker.id] = found[1]
        return plan

    def _ask_if_across(self, field: Battlefield, plan: Plan) -> None:
        """Those who pick their own targets prefer their own side, so this is rare."""
        fighters = {each.id: each for each in field.fighters}
        pairs = ((fighters[step.who], fighters[step.target]) for step in plan.steps if step.target)
        if not self.across and (why := next(filter(None, starmap(gauntlet_between, pairs)), "")):
            again = self.replace(combat=field.combat.id, round=field.combat.round, across=True)
            raise TableQuestion(
                f"{why} Can blows cross the Gauntlet?", [Answer("Attack anyway", again)]
            )

    def _ask_before_spending(self, field: Battlefield, costs: Mapping[int, dict[str, int]]) -> None:
        """No button for a volley shows a price, so any price is shown here before it is taken."""
        points = {id: sum(cost.values()) for id, cost in costs.items() if cost}
        if all(price <= self.agreed.get(id, 0) for id, price in points.items()):
            return
        everyone = tuple(each.id for each in self._attackers(field))
        pinned = self.replace(combat=field.combat.id, attackers=everyone)
        answers = [Answer("Pay and attack", pinned.replace(agreed=points))]
        if costs.keys() - points.keys():
            free = tuple(id for id in everyone if id not in points)
            answers.append(Answer("Attack without them", pinned.replace(attackers=free)))
        prices = (f"{field.own(id).name} {in_words(costs[id])}" for id in points)
        raise TableQuestion(f"That costs {series(prices, 'and')}.", answers)

    def _attack(
        self, field: Battlefield, attacker: Character, so_far: Counter[int | None]
    ) -> tuple[Step, dict[str, int]] | str:
        """Give the attack on the best target within reach and its cost, or why there is none."""
        if attacker.down:
            return "down"
        if attacker.sheet.loses_turn:
            return "no turn"
        seat, aimed = attacker.seat, [move for move in field.moves(attacker) if move.aimed]
        assert seat
        chosen = [move for move in aimed if self.move and OpenMove(move, {}).is_named_by(self.move)]
        # A power may heal, so it is made only if it was chosen.
        usual = [move for move in aimed if not isinstance(move.action, Use)]
        if not (moves := chosen[:1] + usual[:1]):
            return "no attack"
        across = {c.id: bool(gauntlet_between(attacker, c)) for c in field.enemies_of(attacker)}
        aim = self.aims.get(attacker.id)
        enemies = sorted(
            across, key=lambda id: (id != aim, across[id], id != seat.target, so_far[id])
        )
        targets = [id for id in ([self.target] if self.target else enemies) if id != attacker.id]
        targets = [id for id in targets if any(each.id == id for each in field.fighters)]
        refusals = []
        for move in moves:
            for target in targets[: MOST_TRIALS // MOST_AT_ONCE]:
                refusal, cost, *_ = field.trial(attacker, move, target)
                if not refusal:
                    return Step(who=attacker.id, action=move.action, target=target), cost
                refusals.append(refusal)
        return _in_the_open(attacker, refusals[0]) if refusals else "no one to attack"


def _in_the_open(attacker: Character, refusal: Refusal) -> str:
    """A refusal may give an NPC's numbers, so say only what the board shows already."""
    words = fold(refusal.message.replace(attacker.name, ""))
    states = (each.partition(" (")[0] for each in see_character(attacker, Viewer(), {}).states)
    spent = actions_left(attacker) <= 0
    otherwise = "no action left" if spent else "cannot make that attack"
    return next((state for state in states if fold(state) in words), otherwise)

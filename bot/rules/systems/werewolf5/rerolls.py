"""A point of Willpower rerolls up to three dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.text import count
from bot.rules.common.pools import ExplainedPool
from bot.rules.dice.dice import Reroll
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.werewolf5.dice import BRUTAL_HARM, MOST_DIFFICULTY, SUCCEEDS_ON, Result
from bot.rules.systems.werewolf5.pools import Throw, roll_dice
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.tracks import aggravated_warning, spend_willpower

MOST_REROLLED = 3
MOST_LISTED = 25  # Discord allows no more in a select.


class ChosenDice(Action):
    """This answers "Which dice?", and presses the button that asked."""

    do: ClassVar = "werewolf5 chosen dice"
    chosen: tuple[int, ...] = ()

    def together_with(self, others: Sequence[Self]) -> Self:
        return self.replace(chosen=tuple({at for each in (self, *others) for at in each.chosen}))


class RerollDice(Action):
    throw: Carried[Throw]
    failures: bool = False  # It rerolls the failures, without asking which dice.
    chosen: tuple[int, ...] = ()

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, ChosenDice) and not self.failures


class SecondChance(RerollDice):
    """Outside a fight, a Brutal outcome cannot be rerolled but may be turned to harm."""

    to_harm: bool = False

    def answered_by(self, typed: Action) -> bool:
        return super().answered_by(typed) and not self.to_harm


def _rerollable(throw: Throw) -> list[int]:
    """List the positions of the dice that may be rerolled, failures first."""
    if throw.rerolled or (throw.result.brutal and not throw.pool.harm):
        return []
    faces, pool = throw.faces, throw.pool
    positions = [at for at, face in enumerate(faces) if not pool.is_brutal(at, face.value)]
    # A Rage die may turn Brutal, which is a risk unless the aim is harm.
    return sorted(
        positions, key=lambda at: (faces[at].value >= SUCCEEDS_ON, pool.is_rage(at) != pool.harm)
    )


def failures_in(throw: Throw) -> list[int]:
    return [at for at in _rerollable(throw) if throw.faces[at].value < SUCCEEDS_ON][:MOST_REROLLED]


def reroll_buttons(ctx: RuleContext[Sheet], action: RerollDice) -> Iterator[Button]:
    target, warning = ctx.target_id, aggravated_warning(ctx.sheet)
    if action.throw.hidden:  # The button must be the same however the dice fell.
        if action.throw.faces and not action.throw.rerolled:
            label = f"Reroll failures (1 Willpower{warning})"
            yield Button(label=label, action=action.replace(failures=True), target=target)
        return
    if failures := failures_in(action.throw):
        label = f"Reroll {count(len(failures), 'failure')} (1 Willpower{warning})"
        yield Button(label=label, action=action.replace(failures=True), target=target)
    if _rerollable(action.throw):
        yield Button(label="Choose dice", action=action, target=target)


def reroll(ctx: RuleContext[Garou5], action: RerollDice) -> Throw:
    throw = action.throw
    if ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is in frenzy, so cannot reroll.")
    chosen = failures_in(throw) if action.failures else action.chosen
    if not set(chosen) <= set(_rerollable(throw)):
        raise Refusal("Those dice cannot be rerolled.")
    if len(chosen) > MOST_REROLLED:
        raise Refusal(f"Willpower rerolls at most {MOST_REROLLED} dice.")
    warning = aggravated_warning(ctx.sheet)
    spend_willpower(ctx, 1)
    if not (chosen or action.failures):
        raise Question(
            f"Which dice? It costs 1 Willpower{warning}.", _choices(ctx, throw), MOST_REROLLED
        )
    if throw.difficulty:
        difficulty = ctx.adjustable("reroll", "difficulty", throw.difficulty, 1, MOST_DIFFICULTY)
        throw = throw.replace(difficulty=difficulty)
    die = Reroll(throw.pool, throw.faces, frozenset(chosen))
    were = " ".join(str(throw.faces[at].value) for at in sorted(chosen))
    explained = ExplainedPool(throw.pool, f"{were} rerolled")
    with ctx.concluding(only_if=not throw.hidden):
        title = f"Reroll · {throw.title}"
        roll = roll_dice(ctx, "reroll", title, die, explained, throw.results, hidden=throw.hidden)
    new = iter(roll.faces)
    faces = (next(new, face) if at in die.chosen else face for at, face in enumerate(throw.faces))
    return throw.replace(
        result=roll.outcome, faces=() if roll.forced else tuple(faces), rerolled=True
    )


def second_chances(ctx: RuleContext[Sheet], action: SecondChance) -> Iterator[Button]:
    if ctx.dice_are_hidden and not ctx.character.npc:
        return
    if action.throw.result.brutal and not action.throw.pool.harm:
        harm = action.replace(to_harm=True)
        yield Button(label=f"To harm: +{BRUTAL_HARM}", action=harm, target=ctx.target_id)
    else:
        yield from reroll_buttons(ctx, action)


def take_chance(ctx: RuleContext[Garou5], action: SecondChance) -> Throw:
    if not action.to_harm:
        return reroll(ctx, action)
    was = action.throw
    result = Result(was.result.successes + BRUTAL_HARM, was.result.critical, brutal=True)
    thrown = was.replace(pool=replace(was.pool, harm=True), result=result)
    audience = Audience.GMS if was.hidden else Audience.EVERYONE
    with ctx.concluding(only_if=not was.hidden), ctx.only_for(audience):
        ctx.announce("To harm", thrown.results.label(result), thrown.results.tone(result))
    return thrown


def _choices(ctx: RuleContext[Garou5], throw: Throw) -> Iterator[Button]:
    for at in _rerollable(throw)[:MOST_LISTED]:
        label = f"{throw.faces[at].value}" + (", a Rage die" if throw.pool.is_rage(at) else "")
        yield Button(label=label, action=ChosenDice(chosen=(at,)), answers=ctx.resolution.answering)


def nothing_to_reroll(ctx: RuleContext[Garou5], action: ChosenDice) -> None:
    raise Refusal("That roll is settled, so it can no longer be rerolled.")

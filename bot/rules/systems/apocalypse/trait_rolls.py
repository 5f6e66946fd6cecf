"""This module runs `/pool` and `/use`: simple, resisted and extended rolls, and powers."""

import dataclasses
from collections.abc import Mapping
from typing import ClassVar

from bot.rules.base.action import Action, AnyAction, Button, Carried, Deed
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.base.text import fold, series
from bot.rules.common.awards import Award
from bot.rules.common.named_pools import Terms, terms_in, terms_of
from bot.rules.common.pools import SPECIALTY, ExplainedPool, adjustable_pool, roll_pool
from bot.rules.common.powers import PowerRules
from bot.rules.dice.dice import Face, Reroll
from bot.rules.dice.outcomes import Tone
from bot.rules.dice.pool import BOTCH, SUCCESSES, D10Pool, explain
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.belongings import Power, PowerKind
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse import limits, prompts
from bot.rules.systems.apocalypse.commands import Pool, Use
from bot.rules.systems.apocalypse.harm import WOUNDS, Harm
from bot.rules.systems.apocalypse.rolls import action_pool, build, opposing_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.traits import RENOWN
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.pools import GNOSIS_USED, WILLPOWER


class Attempt(Frozen):
    """An attempt holds what a roll's successes count against or towards."""

    title: str
    opposed: int | None = None  # These are the other side's successes.
    goal: int | None = None
    so_far: int = 0
    again: AnyAction | None = None


class CountSpecialty(Action):
    """This scores the same dice again, with the specialty rule for their 10s."""

    do: ClassVar = "apocalypse specialty"
    pool: Carried[D10Pool]
    faces: Carried[tuple[Face, ...]]
    attempt: Carried[Attempt]


def pool(ctx: RuleContext[Apocalypse], action: Pool) -> None:
    terms, sheet = terms_of(ctx, action, "size"), ctx.sheet
    resistance = _resistance(ctx, action, terms)
    ctx.spend(WILLPOWER, 1 if action.willpower else 0)
    flags = action.model_dump(include={"specialty", "willpower", "penalties"})
    explained = build(ctx.now, sheet, terms, action.difficulty, **flags)
    title = " + ".join(map(sheet.label, terms.traits)) or "Dice pool"
    dice = adjustable_pool(ctx, "pool", explained.pool)
    aimed = f"{title} · against {ctx.target.mention}" if ctx.target else title
    roll = ctx.roll("pool", aimed, dice, int, SUCCESSES, lambda _: explain(dice, explained.made_of))
    attempt = Attempt(title=title, goal=action.goal)
    if ctx.target and resistance:
        theirs = roll_pool(ctx.target, "resist", "Resists", *resistance, audience=Audience.OWNER)
        attempt = attempt.replace(opposed=max(0, theirs))
    if action.goal:
        again = action.replace(willpower=False)
        attempt = attempt.replace(so_far=_tally(attempt).times(ctx), again=again)
    _conclude(ctx, attempt, roll.outcome)

    withdraw(ctx, prompts.SPECIALTY)
    matters = any(face.value == 10 for face in roll.faces) and not ctx.dice_are_hidden
    named = sheet.specialties_in(terms.traits)
    if matters and named and not (action.specialty or roll.forced):
        counted = CountSpecialty(pool=dice, faces=roll.faces, attempt=attempt)
        prompts.SPECIALTY.offer(
            ctx, Button(label=f"Specialty: {series(named)}", action=counted, target=ctx.target_id)
        )


def _resistance(
    ctx: RuleContext[Apocalypse], action: Pool, own: Terms
) -> ExplainedPool[D10Pool] | None:
    if not (other := ctx.target):
        if action.resist:
            raise Refusal("Name who resists in the against option.")
        return None
    if other.down:
        raise Refusal(
            f"{other.name} is {other.character.down}, and cannot resist. Leave against out."
        )
    theirs = other.sheet if isinstance(other.sheet, Apocalypse) else None
    terms = terms_of(ctx, action, "resist", _as_known(ctx, other)) if action.resist else own
    # The roller's modifier and custom traits do not carry over.
    if terms.traits and not action.resist:
        terms = Terms(tuple(k for k in own.traits if not theirs or k in theirs.trait_names()))
    if not (resistance := opposing_pool(other, terms, action.difficulty)):
        raise Refusal(f"{other.name} has no such pool. Put a number of dice in the resist option.")
    return resistance


def _as_known(ctx: RuleContext[Apocalypse], other: RuleContext[Sheet]) -> Sheet | None:
    """Only a GM may name, or be told of, the traits that another character has made up."""
    if not isinstance(other.sheet, Apocalypse):
        return None
    return other.sheet if ctx.now.by_gm else other.sheet.replace(own_traits={})


def _tally(attempt: Attempt) -> Limit:
    traits = " + ".join(sorted(attempt.title.split(" + ")))
    return limits.EXTENDED_ROLL.of(f"{traits} {attempt.goal}")


def _conclude(ctx: RuleContext[Apocalypse], attempt: Attempt, successes: int) -> None:
    net = successes
    if attempt.opposed is not None:
        margin = max(0, successes) - attempt.opposed
        net = BOTCH if successes == BOTCH else max(0, margin)
        result = f"Wins by {margin}" if margin > 0 else f"Loses by {-margin}" if margin else "A tie"
        ctx.conclude(result, Tone.GOOD if margin > 0 else Tone.BAD)
    if not (attempt.goal and attempt.again):
        return
    total = 0 if net == BOTCH else attempt.so_far + net
    _tally(attempt).renew(ctx)
    withdraw(ctx, prompts.EXTENDED)
    if total >= attempt.goal:
        ctx.conclude(f"Done, with {total} of {attempt.goal}", Tone.GOOD)
        return
    ctx.conclude(
        f"{'Botch: back to ' if net == BOTCH else ''}{total} of {attempt.goal}", Tone.TENSE
    )
    _tally(attempt).use(ctx, total)
    again = Button(label="Roll again", action=attempt.again, target=ctx.target_id)
    prompts.EXTENDED.offer(ctx, again)


def count_specialty(ctx: RuleContext[Apocalypse], action: CountSpecialty) -> None:
    dice = dataclasses.replace(action.pool, tens=SPECIALTY.of(ctx.now.house))
    same = Reroll(dice, action.faces, frozenset())
    title = f"{action.attempt.title} · with the specialty"
    roll = ctx.roll("specialty", title, same, int, SUCCESSES, lambda _: explain(dice, ""))
    _conclude(ctx, action.attempt, roll.outcome)


def _pay(ctx: RuleContext[Apocalypse], power: Power, cost: Mapping[str, int]) -> None:
    if power.kind is not PowerKind.ROLL:
        ctx.check_can(Deed.POWER, Deed.TURN)
    if gnosis := cost.get("gnosis"):
        pools.use_gnosis(ctx, gnosis)
        ctx.spend(pools.GNOSIS, gnosis)
    if rage := cost.get("rage"):
        if gnosis:  # One power can cost both, though a round otherwise allows only one.
            GNOSIS_USED.renew(ctx)
        pools.spend_rage(ctx, rage)
        if gnosis:
            GNOSIS_USED.use(ctx)
    if power.kind is PowerKind.FETISH and not cost and "gnosis" in fold(power.pool):
        pools.use_gnosis(ctx, testing=True)
    ctx.spend(WILLPOWER, cost.get("willpower", 0))
    if essence := cost.get("essence"):
        if essence >= (left := ctx.sheet.health_levels - ctx.sheet.damage):
            raise Refusal(f"That costs {essence} Essence, and {ctx.name} has {left}.")
        ctx.hurt(WOUNDS, essence, Harm.AGGRAVATED.value)


def _roll(ctx: RuleContext[Apocalypse], action: Use, title: str, power: Power) -> int:
    terms = terms_in(power.pool, ctx.sheet)
    difficulty = action.difficulty or power.difficulty or 6
    explained = action_pool(
        ctx, terms, difficulty, specialty=action.specialty, willpower=action.willpower
    )
    if not explained.pool.size:
        raise Refusal(
            f"{ctx.name} has no dice for that ({explained.made_of}), so nothing was spent."
        )
    return roll_pool(ctx, EventKind.POWER, title, *explained)


use = PowerRules(_pay, _roll).use


def awarded(ctx: RuleContext[Apocalypse], action: Award) -> None:
    if any(getattr(action, name) > 0 for name in RENOWN) and ctx.sheet.next_rank.startswith("Has"):
        ctx.say(f"{ctx.sheet.next_rank}.", to=ctx.knows_numbers)

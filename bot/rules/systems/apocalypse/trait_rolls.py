"""`/pool` makes simple, resisted and extended rolls."""

import dataclasses
from typing import ClassVar

from bot.rules.base.action import Action, AnyAction, Button, Carried
from bot.rules.base.audience import Audience
from bot.rules.base.model import Frozen
from bot.rules.base.text import series
from bot.rules.common.circumstances import Bonus, bonuses_for
from bot.rules.common.effects import use_up
from bot.rules.common.named_pools import Terms, terms_of
from bot.rules.common.pools import SPECIALTY, ExplainedPool, adjustable_pool, roll_pool
from bot.rules.common.resisting import no_such_pool, resisting_terms, say_what_was_asked
from bot.rules.dice.dice import Face, Reroll
from bot.rules.dice.outcomes import Tone
from bot.rules.dice.pool import BOTCH, MOST_DICE, SUCCESSES, D10Pool, explain
from bot.rules.engine.context import RuleContext
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import withdraw
from bot.rules.systems.apocalypse import limits, prompts
from bot.rules.systems.apocalypse.commands import Pool
from bot.rules.systems.apocalypse.rolls import action_pool, opposing_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse


class Attempt(Frozen):
    """An attempt holds what a roll's successes count against or towards."""

    title: str
    opposed: int | None = None  # These are the other side's successes.
    goal: int | None = None
    so_far: int = 0
    again: AnyAction | None = None


class Recount(Action):
    """This scores the same dice again, with a specialty or a bonus that holds only sometimes."""

    do: ClassVar = "apocalypse specialty"
    bonus: str = ""  # This is the label of the bonus. Without one, the specialty counts.
    pool: Carried[D10Pool]
    faces: Carried[tuple[Face, ...]]
    attempt: Carried[Attempt]
    bonuses: Carried[tuple[Bonus, ...]] = ()
    specialties: Carried[tuple[str, ...]] = ()


def pool(ctx: RuleContext[Apocalypse], action: Pool) -> None:
    terms, sheet = terms_of(ctx, action, "size"), ctx.sheet
    resistance = _resistance(ctx, action, terms)
    bonuses = bonuses_for(sheet, terms.scopes) if action.penalties else ()
    flags = action.model_dump(include={"specialty", "willpower", "penalties"})
    explained = action_pool(ctx, terms, action.difficulty, **flags)
    title = " + ".join(map(sheet.label, terms.traits)) or "Dice pool"
    dice = adjustable_pool(ctx, "pool", explained.pool)
    aimed = f"{title} · against {ctx.target.mention}" if ctx.target else title
    roll = ctx.roll("pool", aimed, dice, int, SUCCESSES, lambda _: explain(dice, explained.made_of))
    attempt = Attempt(title=title, goal=action.goal)
    if ctx.target and resistance:
        theirs = roll_pool(ctx.target, "resist", "Resists", *resistance, audience=Audience.OWNER)
        attempt = attempt.replace(opposed=max(0, theirs))
        say_what_was_asked(ctx, action.resist)
    if action.goal:
        again = action.replace(willpower=False)
        attempt = attempt.replace(so_far=_tally(attempt).times(ctx), again=again)
    _conclude(ctx, attempt, roll.outcome)

    named = () if action.specialty else tuple(sheet.specialties_in(terms.traits))
    same = Recount(pool=dice, faces=roll.faces, attempt=attempt, bonuses=bonuses)
    _offer_recounts(ctx, same.replace(specialties=named), forced=roll.forced)


def _offer_recounts(ctx: RuleContext[Apocalypse], again: Recount, *, forced: bool) -> None:
    withdraw(ctx, prompts.SPECIALTY)
    if forced or (ctx.dice_are_hidden and not ctx.character.npc):
        return
    labels = {each.label: each.label for each in again.bonuses}
    has_a_ten = any(face.value == 10 for face in again.faces)
    if again.specialties and has_a_ten and not ctx.dice_are_hidden:
        labels[""] = f"Specialty: {series(again.specialties)}"
    if ctx.character.npc:  # Anyone can read a button, and an NPC's powers are the GMs' to know.
        if labels:
            ctx.say(f"Not counted: {'; '.join(labels)}.", to=Audience.GMS)
        return
    buttons = (
        Button(label=label, action=again.replace(bonus=bonus), target=ctx.target_id)
        for bonus, label in labels.items()
    )
    prompts.SPECIALTY.offer(ctx, *buttons)


def _resistance(
    ctx: RuleContext[Apocalypse], action: Pool, own: Terms
) -> ExplainedPool[D10Pool] | None:
    terms = resisting_terms(ctx, action, action.resist, own)
    if terms is None or not ctx.target:
        return None
    if not (resistance := opposing_pool(ctx.target, terms, action.difficulty)):
        raise no_such_pool(ctx.target)
    return resistance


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


def recount(ctx: RuleContext[Apocalypse], action: Recount) -> None:
    was, faces = action.pool, action.faces
    bonus = next((each for each in action.bonuses if each.label == action.bonus), None)
    if bonus:
        use_up(ctx, ["dice", "difficulty"], bonus.scopes)
        size = max(0, min(MOST_DICE, was.size + bonus.dice))
        difficulty = max(2, min(10, was.difficulty + bonus.difficulty))
        dice = dataclasses.replace(was, size=size, difficulty=difficulty)
        if size != was.size:  # A penalty drops the last dice, and any 10s are rerolled afresh.
            faces = faces[: min(size, was.size)]
        rest = action.replace(bonuses=tuple(each for each in action.bonuses if each != bonus))
    else:
        dice = dataclasses.replace(was, tens=SPECIALTY.of(ctx.now.house))
        rest = action.replace(specialties=())
    title = f"{action.attempt.title} · with {action.bonus or 'the specialty'}"
    same = Reroll(dice, faces, frozenset())
    roll = ctx.roll("specialty", title, same, int, SUCCESSES, lambda _: explain(dice, ""))
    _conclude(ctx, action.attempt, roll.outcome)
    _offer_recounts(ctx, rest.replace(pool=dice, faces=(*faces, *roll.faces)), forced=roll.forced)

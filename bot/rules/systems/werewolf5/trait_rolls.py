"""`/pool` makes a test against a difficulty, with buttons for what may change it afterwards."""

from dataclasses import replace
from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.common.circumstances import Bonus, bonuses_for
from bot.rules.common.effects import use_up
from bot.rules.common.named_pools import Terms, terms_in, terms_of
from bot.rules.common.pools import ExplainedPool
from bot.rules.common.resisting import no_such_pool, resisting_terms, say_what_was_asked
from bot.rules.dice.dice import Face, Reroll
from bot.rules.dice.outcomes import Tone
from bot.rules.dice.pool import MOST_DICE
from bot.rules.engine.context import RuleContext
from bot.rules.engine.play import NO_ONE
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.effects import Part, Stat
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.nature import Form
from bot.rules.systems.werewolf5 import prompts
from bot.rules.systems.werewolf5.commands import Pool, PoolWithoutSheet
from bot.rules.systems.werewolf5.dice import BRUTAL_HARM, FAILURE, RagePool
from bot.rules.systems.werewolf5.pools import (
    Throw,
    action_pool,
    difficulty_taken,
    fails_in_this_form,
    kind_of,
    opposing_pool,
    plain_action,
    resist,
    roll_dice,
    scopes_of,
    throw,
)
from bot.rules.systems.werewolf5.rage import require_a_garou
from bot.rules.systems.werewolf5.rerolls import SecondChance, second_chances, take_chance
from bot.rules.systems.werewolf5.sheet import Garou5

_POOL_STATS: tuple[Stat, ...] = ("dice", "difficulty")


class Uncounted(Frozen):
    """These are the bonuses that hold only sometimes, and that the player may yet claim."""

    bonuses: tuple[tuple[str, Bonus], ...] = ()  # Each comes after its circumstance.
    scopes: tuple[str, ...] = ()
    rage: int = 0  # A small pool may not have had room for all of these Rage dice.


class RerollTest(SecondChance):
    do: ClassVar = "werewolf5 reroll"
    uncounted: Carried[Uncounted] = Uncounted()


class ClaimBonus(Action):
    do: ClassVar = "werewolf5 bonus"
    when: str
    throw: Carried[Throw]
    uncounted: Carried[Uncounted]
    may_reroll: bool = True


def numbered_pool(size: str, rage: int | None, *, specialty: bool, harm: bool) -> RagePool:
    dice = terms_in(size, NO_ONE.sheet).number + (1 if specialty else 0)
    return RagePool(dice, min(dice, rage or 0), harm)


def pool_without_sheet(ctx: RuleContext[Sheet], action: PoolWithoutSheet) -> None:
    pool = numbered_pool(action.size, action.rage, specialty=action.specialty, harm=action.harm)
    counted = plain_action(ctx, pool.size, rage=pool.rage, harm=pool.harm)
    difficulty = difficulty_taken(ctx, Terms(), action.difficulty)
    thrown = throw(ctx, "pool", "Dice pool", counted, difficulty)
    if thrown.result.brutal and not action.harm:
        ctx.say(f"If the aim was harm, that is {thrown.result.successes + BRUTAL_HARM} successes.")


def pool(ctx: RuleContext[Garou5], action: Pool) -> None:
    terms, sheet = terms_of(ctx, action, "size"), ctx.sheet
    if action.rage:
        require_a_garou(ctx, "rolls no Rage dice")
    title = " + ".join(map(sheet.label, terms.traits)) or "Dice pool"
    resistance = _resistance(ctx, action, terms)
    withdraw(ctx, prompts.TEST)
    if fails_in_this_form(sheet, terms.traits):
        ctx.announce(title, FAILURE, Tone.BAD)
        ctx.say("In Crinos, Stealth fails, and so does anything Social but Intimidation.")
        return
    modifier = Part(ctx.adjustable("pool", "modifier", 0, -30, 30), "the GM's modifier")
    options = action.model_dump(include={"specialty", "harm", "circumstance", "rage"})
    explained = action_pool(ctx, terms, modifier, **options)
    if ctx.target and resistance:
        thrown = throw(ctx, "pool", f"{title} · against {ctx.target.mention}", explained)
        thrown = thrown.replace(opposed=resist(ctx.target, resistance, None))
        say_what_was_asked(ctx, action.resist)
    else:
        difficulty = difficulty_taken(ctx, terms, action.difficulty)
        thrown = throw(ctx, "pool", title, explained, difficulty)
    wolf = sheet.form in (Form.HISPO, Form.LUPUS)
    if wolf and kind_of(terms.traits) == "Social" and action.circumstance != "kin":
        ctx.say("Only wolves and Garou can understand it.")
    if sheet.checks_due:
        ctx.say(f"The Rage checks to keep {sheet.form.label} are still owed.")
    scopes, may_reroll = scopes_of(sheet, terms), terms.traits != ("willpower",)
    bonuses = zip(sheet.sometimes(_POOL_STATS, scopes), bonuses_for(sheet, scopes), strict=False)
    rage = action.rage if action.rage is not None else sheet.rage if may_reroll else 0
    uncounted = Uncounted(bonuses=tuple(bonuses), scopes=scopes, rage=rage)
    if ctx.character.npc and uncounted.bonuses:  # Anyone can read a button.
        labels = "; ".join(bonus.label for _, bonus in uncounted.bonuses)
        ctx.say(f"Not counted: {labels}.", to=Audience.GMS)
    _offer_changes(ctx, thrown, uncounted, may_reroll=may_reroll)


def _resistance(
    ctx: RuleContext[Garou5], action: Pool, own: Terms
) -> ExplainedPool[RagePool] | None:
    terms = resisting_terms(ctx, action, action.resist, own)
    if terms is None or not ctx.target:
        return None
    if action.difficulty > 1:
        raise Refusal("The other side's successes are the difficulty. Leave difficulty out.")
    if not (pool := opposing_pool(ctx.target, terms)):
        raise no_such_pool(ctx.target)
    return pool


def _conclude_contest(ctx: RuleContext[Garou5], thrown: Throw, opposed: int) -> None:
    """A tie goes to the one who acts, as in a fight, if they have any success at all."""
    margin = thrown.successes - opposed
    if not thrown.wins or margin < 0:
        ctx.conclude(f"Loses by {-margin}" if margin else "Neither succeeds", Tone.BAD)
        return
    wins = "A critical win" if thrown.result.critical else "Wins"
    ctx.conclude(f"{wins} by {margin}" if margin else f"{wins} on a tie", Tone.GOOD)


def _offer_changes(
    ctx: RuleContext[Garou5], thrown: Throw, uncounted: Uncounted, *, may_reroll: bool = True
) -> None:
    if thrown.opposed is not None:
        _conclude_contest(ctx, thrown, thrown.opposed)
    claim = ClaimBonus(when="", throw=thrown, uncounted=uncounted, may_reroll=may_reroll)
    buttons = [
        Button(label=bonus.label, action=claim.replace(when=when))
        for when, bonus in uncounted.bonuses
        if thrown.faces
    ]
    if may_reroll:
        buttons += second_chances(ctx, RerollTest(throw=thrown, uncounted=uncounted))
    prompts.TEST.offer(ctx, *buttons)


def reroll_test(ctx: RuleContext[Garou5], action: RerollTest) -> None:
    _offer_changes(ctx, take_chance(ctx, action), action.uncounted)


def claim_bonus(ctx: RuleContext[Garou5], action: ClaimBonus) -> None:
    """The dice stay as they fell. A bonus adds new ones, and a penalty drops the last."""
    was, uncounted = action.throw, action.uncounted
    left = dict(uncounted.bonuses)
    bonus = left.pop(action.when)
    use_up(ctx, _POOL_STATS, [*uncounted.scopes, action.when])
    size = max(1, min(MOST_DICE, was.pool.size + bonus.dice))
    pool = replace(was.pool, size=size, rage=min(size, uncounted.rage))
    ordinary = was.pool.size - was.pool.rage
    kept = [
        *_fitted(was.faces[:ordinary], size - pool.rage),
        *_fitted(was.faces[ordinary:], pool.rage),
    ]
    new = frozenset(at for at, face in enumerate(kept) if face is None)
    die = Reroll(pool, tuple(face or was.faces[0] for face in kept), new)
    # A resisted roll has no difficulty for a bonus to change.
    difficulty = was.difficulty and max(1, was.difficulty + bonus.difficulty)
    thrown = was.replace(pool=pool, difficulty=difficulty)
    title = f"{was.title} · with {bonus.label}"
    roll = roll_dice(ctx, "bonus", title, die, ExplainedPool(pool), thrown.results)
    drawn = iter(roll.faces)
    faces = () if roll.forced else tuple(face or next(drawn) for face in kept)
    thrown = thrown.replace(result=roll.outcome, faces=faces)
    rest = uncounted.replace(bonuses=tuple(left.items()))
    _offer_changes(ctx, thrown, rest, may_reroll=action.may_reroll)


def _fitted(faces: tuple[Face, ...], size: int) -> list[Face | None]:
    return [*faces[:size], *[None] * (size - len(faces))]

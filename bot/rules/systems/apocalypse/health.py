"""Wounds fill the health track, and healing and regeneration clear it."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.text import count
from bot.rules.common.combat import offer_to_join
from bot.rules.common.effects import check_can_heal, end_healed_effects
from bot.rules.common.pools import action_dice, adjustable_pool
from bot.rules.common.turns import has_acted
from bot.rules.dice.outcomes import Tone, either
from bot.rules.dice.pool import explain
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.sheets.effects import total_of, worded
from bot.rules.systems.apocalypse import limits, prompts
from bot.rules.systems.apocalypse.commands import BurnRage, Heal, Wound
from bot.rules.systems.apocalypse.conditions import SHAKE_IT_OFF, STUNNED
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.harm import WOUNDS, Harm
from bot.rules.systems.apocalypse.sheet import Apocalypse

STAY_ACTIVE = Button(label="Rage to stay active", action=BurnRage(use="active"))


def hurt(ctx: RuleContext[Apocalypse], amount: int, harm: Harm) -> None:
    was = ctx.sheet
    ctx.hurt(WOUNDS, amount, harm.value)
    ctx.announce(EventKind.WOUND, f"Takes {amount} {harm} damage", Tone.BAD, amount=amount)
    past = _fit_the_track(ctx, max(was.track_length, was.damage))
    sheet = ctx.sheet
    worsened = sheet.lethal + sheet.aggravated > was.lethal + was.aggravated
    if worsened and sheet.days_mending:
        ctx.update(days_mending=0)
    if sheet.standing:
        _stun(ctx, amount)
        return
    ctx.stop(STUNNED)
    if sheet.dead:
        return
    if past:
        ctx.say(f"{sheet.condition}, and past the end of the track: the GM rules on death.")
    if sheet.is_garou and worsened and sheet.form is not sheet.breed.form:
        ctx.update(form=sheet.breed.form)
        ctx.say(f"Falls back into {ctx.sheet.form.label}.")
    if sheet.is_garou:
        prompts.REMAIN_ACTIVE.offer(ctx, STAY_ACTIVE)


def _fit_the_track(ctx: RuleContext[Apocalypse], size: int) -> int:
    """Turn bashing that does not fit into lethal, and return how much is still past the end."""
    bashing, lethal, over = ctx.sheet.bashing, ctx.sheet.lethal, ctx.sheet.damage - size
    if over <= 0:
        return 0
    spilt = min(over, bashing)
    worsened = min(spilt, bashing - spilt)
    ctx.update(bashing=bashing - spilt - worsened, lethal=lethal + worsened)
    if worsened:
        ctx.say(f"The track is full, so {worsened} bashing turns lethal.")
    ctx.mend(WOUNDS, over - spilt)
    return over - worsened if not ctx.sheet.bashing else 0


def _stun(ctx: RuleContext[Apocalypse], amount: int) -> None:
    earlier, stamina = limits.DAMAGE.times(ctx), ctx.sheet.rating("stamina")
    limits.DAMAGE.use(ctx, amount)
    if earlier <= stamina < earlier + amount and ctx.sheet.kind is not Creature.SPIRIT:
        ctx.start(STUNNED, waiting=has_acted(ctx.character))
        ctx.say("Stunned by more damage than Stamina: loses their next turn.")
        prompts.STUN.offer(ctx, SHAKE_IT_OFF)


def wound(ctx: RuleContext[Apocalypse], action: Wound) -> None:
    burns = action.silver and ctx.sheet.is_shifted
    hurt(ctx, action.amount, Harm.AGGRAVATED if burns else Harm(action.kind or Harm.LETHAL))
    offer_to_join(ctx)


def check_alive(ctx: RuleContext[Apocalypse]) -> None:
    if ctx.sheet.dead:
        raise Refusal(f"{ctx.name} is dead. A GM can clear that with /gm state.")


def heal(ctx: RuleContext[Apocalypse], action: Heal) -> None:
    check_alive(ctx)
    check_can_heal(ctx)
    healed = ctx.mend(WOUNDS, action.amount, [action.kind] if action.kind else None)
    working = f"{healed} of {action.amount}" if 0 < healed < action.amount else ""
    ctx.announce(EventKind.HEALING, "Healed", Tone.GOOD, working, amount=healed)
    # A card's lasting harm that came with no wound goes once there is nothing else to heal.
    if not (end_healed_effects(ctx, woundless_too=True) or healed):
        raise Refusal(f"{ctx.name} has no {action.kind or 'health'} damage to heal.")


def regenerate(ctx: RuleContext[Apocalypse]) -> None:
    sheet = ctx.sheet
    if sheet.dead or not (sheet.bashing or sheet.lethal) or sheet.changes_to("cannot heal"):
        return
    if levels := sheet.bonus_to("regenerate"):  # A power does it with no roll.
        healed = ctx.mend(WOUNDS, levels, [Harm.LETHAL, Harm.BASHING])
        ctx.announce("Regeneration", f"Heals {count(healed, 'level')}", Tone.GOOD)
        return
    if not sheet.is_shifted:
        return
    worst = Harm.LETHAL if sheet.lethal else Harm.BASHING
    outcomes = either(f"Heals 1 {worst}", "Does not heal", failing=Tone.PLAIN)
    if ctx.combat:
        parts = sheet.parts_of("stamina")
        pool = action_dice(ctx.now, total_of(parts), 8)
        pool = adjustable_pool(ctx, "regenerate", pool)
        working = explain(pool, worded(parts))
        roll = ctx.roll(
            "regenerate", "Regeneration", pool, lambda n: n > 0, outcomes, lambda _: working
        )
        if not roll.outcome:
            return
    else:
        ctx.announce("Regeneration", outcomes.label(True), Tone.GOOD)
    ctx.mend(WOUNDS, 1, [worst.value])

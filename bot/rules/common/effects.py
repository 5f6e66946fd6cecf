"""An effect can land on any fighter, and the reply says so when the bot cannot count it."""

from collections.abc import Callable, Collection

from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import count
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind, Fact
from bot.rules.engine.situation import Moment
from bot.rules.sheets.effects import GENERAL, MOST_EFFECTS, NEXT_ROLL, UNTIL_HEALED, Effect, Stat
from bot.rules.sheets.sheet import Sheet


def in_secret(ctx: RuleContext[Sheet], target: RuleContext[Sheet], effect: Effect) -> Effect:
    """If the action is secret, only those who saw it may know what its effect is called."""
    if not ctx.now.secret:
        return effect
    if target.who != ctx.who:
        return effect.replace(audience=Audience.GMS, by=ctx.who)
    return effect.replace(audience=ctx.witnesses)


def take_effect(
    ctx: RuleContext[Sheet], effect: Effect, by: RuleContext[Sheet] | None = None
) -> None:
    """A named effect replaces any other with its id, unless that would give away a secret."""

    def is_replaced(old: Effect) -> bool:
        own_secret = by and old.audience is not Audience.EVERYONE and (old.by or ctx.who) == by.who
        as_secret = (old.audience, old.by) == (effect.audience, effect.by)
        return old.kind is effect.kind and old.id == effect.id and bool(as_secret or own_secret)

    end_effects(ctx, is_replaced)
    until = ctx.sheet.timer_of(effect).until
    if effect.timer == NEXT_ROLL.id:
        lasts = "the next roll"
    elif until and not effect.rounds:
        lasts = f"the {until.word}"
    else:
        lasts = count(effect.rounds or 1, "round")
    figures = Fact(", ".join(map(str, effect.changes)), (by or ctx).knows_numbers)
    name = effect.source if by and ctx.now.secret else effect.public_name
    ctx.say(f"{name}, for {lasts}.", figures, kind=EventKind.EFFECT)
    add_effect(ctx, effect, figures.audience)


def add_effect(
    ctx: RuleContext[Sheet], effect: Effect, figures_for: Audience = Audience.EVERYONE
) -> None:
    ctx.update(effects=(*ctx.sheet.effects, effect)[-MOST_EFFECTS:])
    if uncounted := [str(each) for each in effect.changes if not ctx.sheet.counts(each)]:
        note = "The bot cannot count that on their rolls, so apply it at the table."
        ctx.say(note, Fact(", ".join(uncounted), figures_for))


def end_effects(ctx: RuleContext[Sheet], which: Callable[[Effect], object]) -> None:
    ctx.update(effects=tuple(each for each in ctx.sheet.effects if not which(each)))


def use_up(
    ctx: RuleContext[Sheet],
    stats: Collection[Stat],
    scopes: Collection[str] = (),
    general: Collection[str] = GENERAL,
) -> None:
    """A change for the next roll goes once a roll has counted it."""
    sheet = ctx.sheet
    if not sheet.under(NEXT_ROLL):
        return
    stats = [*stats, "most dice"] if "dice" in stats else stats
    effects = []
    for effect in sheet.effects:
        if effect.timer != NEXT_ROLL.id:
            effects.append(effect)
        elif left := tuple(
            change
            for change in effect.changes
            if not (change.what in stats and sheet.reaches(change, scopes, general))
        ):
            effects.append(effect.replace(changes=left))
    ctx.update(effects=tuple(effects))


def evades(ctx: RuleContext[Sheet]) -> bool:
    """Say whether an effect dodges this attack with no roll, and use it up if it is counted."""
    found = (
        (effect, change)
        for effect in ctx.sheet.effects
        for change in effect.changes
        if change.what == "dodges" and not effect.waiting
    )
    if not (first := min(found, key=lambda each: each[1].amount, default=None)):
        return False
    effect, change = first
    if change.amount:
        end_effects(ctx, lambda each: each is effect)
    if change.amount > 1:
        add_effect(ctx, effect.replace(changes=(change.replace(amount=change.amount - 1),)))
    ctx.conclude(f"Dodged, thanks to {effect.public_name}", Tone.GOOD)
    return True


def add_late_effect(ctx: RuleContext[Sheet], effect: Effect, caused: Moment | None) -> None:
    """The effect runs from when it was caused, however late its blow is taken."""
    running: Effect | None = effect
    if caused and caused.combat:
        ends_with_combat = (ctx.sheet.timer_of(effect).until or Span.SCENE) <= Span.COMBAT
        if caused.combat != ctx.moment.combat and ends_with_combat:
            running = None
        for _ in range(caused.round, ctx.moment.round):
            running = running and running.a_round_later()
    if running:
        add_effect(ctx, running)
    else:
        ctx.say(f"The effect of {effect.public_name} has already passed.")


def check_can_heal(ctx: RuleContext[Sheet]) -> None:
    for part in ctx.sheet.changes_to("cannot heal"):
        why = f"{ctx.name} cannot heal while this lasts: {part.why}."
        raise Refusal(f"{why} A GM can end it with /gm state.")


def end_healed_effects(ctx: RuleContext[Sheet], *, woundless_too: bool = False) -> bool:
    """End each effect that lasts until a wound is healed, if it is. Say whether any ended."""
    sheet = ctx.sheet
    lasting = (effect for effect in sheet.effects if effect.timer == UNTIL_HEALED.id)
    healed = [
        effect
        for effect in lasting
        if (effect.wound or woundless_too) and sheet.damage_taken(effect.wound) <= effect.healed_at
    ]
    for effect in healed:
        ctx.update(effects=tuple(each for each in ctx.sheet.effects if each is not effect))
        ctx.say(f"The wound from {effect.public_name} has healed.")
    return bool(healed)

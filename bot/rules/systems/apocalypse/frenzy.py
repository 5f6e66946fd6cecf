"""A Rage roll can bring a frenzy, or at worst the Thrall of the Wyrm."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Word
from bot.rules.base.text import signed, those_true
from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import TARGETS
from bot.rules.common.combat import COMBAT_RAGE, offer_to_join
from bot.rules.common.effects import use_up
from bot.rules.common.pools import POOL_STATS, action_dice, adjustable_pool
from bot.rules.common.turns import turn_is_gone
from bot.rules.dice.outcomes import Named, Tone, either
from bot.rules.dice.pool import BOTCH, SUCCESSES, explain
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.prompts import withdraw
from bot.rules.engine.situation import Phase
from bot.rules.engine.system import ask_which
from bot.rules.sheets.effects import Part, RollKind, Stat, total_of, worded
from bot.rules.sheets.orders import Order
from bot.rules.systems.apocalypse import limits, prompts
from bot.rules.systems.apocalypse.commands import Attack, Control, Rage, Shift, Willpower
from bot.rules.systems.apocalypse.conditions import TURN_LOST
from bot.rules.systems.apocalypse.creatures import Creature
from bot.rules.systems.apocalypse.sheet import MOST_RAGE, Apocalypse, InFrenzy
from bot.rules.systems.garou import pools
from bot.rules.systems.garou.commands import FrenzyOfAKind
from bot.rules.systems.garou.nature import TRIGGERS, Form, FrenzyKind, titled
from bot.rules.systems.garou.pools import WILLPOWER

MOON_GIVES = (1, 2, 3, 3, 4)
THRALL_AT = 6
LEAVING = either("Out of frenzy", "Still in frenzy")
LEAVE = Button(label="Roll to leave frenzy", action=Control())
ATTACK = Button(label="Attack", action=Attack())
HALT_ORDER = Order("halt", "Halt it for 1 Willpower", spends=True)
HALT = Button(label="Halt", action=Willpower(use="control"), order=HALT_ORDER.id)


class RageOutcome(Word):
    CONTROL = "control"
    FRENZY = "frenzy"
    THRALL = "thrall"


RAGE_OUTCOMES = {
    RageOutcome.CONTROL: ("In control", Tone.GOOD),
    RageOutcome.FRENZY: ("Frenzy", Tone.BAD),
    RageOutcome.THRALL: ("Thrall of the Wyrm", Tone.BAD),
}


def _for_the_rage_roll(sheet: Apocalypse, what: Stat) -> list[Part]:
    """Success here is frenzy, so a bonus to every roll would be none. Only Rage's own count."""
    return sheet.changes_to(what, [RollKind.RAGE], general=())


def rage_difficulty(sheet: Apocalypse, moon: Phase, modifier: int = 0) -> tuple[int, str]:
    easing = those_true(
        {"auspice moon": sheet.was_born_under(moon), "Crinos": sheet.form is Form.CRINOS}
    )
    rank = 2 if sheet.rank >= 4 else 1 if sheet.rank == 3 else 0
    changes = [(-1, easing[0])] if easing else []  # The two do not add up.
    changes += [(rank, f"Rank {sheet.rank}"), (modifier, "modifier")]
    changes += [(part.dice, part.why) for part in _for_the_rage_roll(sheet, "difficulty")]
    base = 8 - moon.step
    words = [f"{moon} moon {base}", *(f"{why} {signed(n)}" for n, why in changes if n)]
    return max(2, min(10, base + sum(n for n, _ in changes))), ", ".join(words)


def under_moon(sheet: Apocalypse, moon: Phase) -> str:
    if not sheet.is_garou:
        return ""
    return (
        f"{pools.describe_moon_rage(sheet, moon, MOON_GIVES)} "
        f"Rage rolls are at difficulty {rage_difficulty(sheet, moon)[0]}."
    )


def _rage_roll(ctx: RuleContext[Apocalypse], title: str, modifier: int) -> None:
    modifier = ctx.adjustable("rage", "modifier", modifier, -8, 8)
    difficulty, why = rage_difficulty(ctx.sheet, ctx.now.moon, modifier)
    more = [*_for_the_rage_roll(ctx.sheet, "trait"), *_for_the_rage_roll(ctx.sheet, "dice")]
    dice = total_of([Part(ctx.sheet.rage_dice, "Rage"), *more])
    made_of = ", ".join(filter(None, ("Rage", worded(more))))
    pool = adjustable_pool(ctx, "rage", action_dice(ctx.now, dice, difficulty))
    use_up(ctx, POOL_STATS, [RollKind.RAGE], general=())
    frenzy_at = max(4, ctx.sheet.rank)
    if pool.difficulty != difficulty:
        why = "the GM's ruling"

    def outcome_of(successes: int) -> RageOutcome:
        if successes < frenzy_at:
            return RageOutcome.CONTROL
        return RageOutcome.THRALL if successes >= THRALL_AT else RageOutcome.FRENZY

    def working(successes: int) -> str:
        total = "no successes" if successes == 0 else SUCCESSES.label(successes).lower()
        return f"= {total} {explain(pool, made_of)} ({why}) · frenzy takes {frenzy_at}"

    aliases = {str(n): outcome_of(n) for n in range(11)} | {o.value: o for o in RageOutcome}
    aliases |= {f"{n}successes": outcome_of(n) for n in range(11)} | {"botch": outcome_of(BOTCH)}
    outcomes = Named(RAGE_OUTCOMES, aliases)
    outcome = ctx.roll("rage", title, pool, outcome_of, outcomes, working).outcome
    if outcome is not RageOutcome.CONTROL:
        enter_frenzy(ctx, InFrenzy(thrall=outcome is RageOutcome.THRALL))
        limits.LEAVE_FRENZY.use(ctx)  # A free way out at once would make halting pointless.


def enter_frenzy(ctx: RuleContext[Apocalypse], frenzy: InFrenzy) -> None:
    calm(ctx)
    ctx.update(frenzy=frenzy)
    if frenzy.thrall:
        when = "from next round" if ctx.combat else "as soon as you like"
        ctx.say(
            "The Wyrm rides the Beast, and attacks anyone in reach. Willpower cannot halt it: "
            f"roll to leave it with /control, {when}."
        )
    elif not frenzy.kind:
        halt = ", or halt it for 1 Willpower and a turn" if ctx.sheet.willpower else ""
        ctx.say(f"Choose Berserk (fight) or Fox (flee){halt}.")
    _take_its_form(ctx)
    offer_frenzy_buttons(ctx)


def forms_in(frenzy: InFrenzy | None) -> tuple[Form, ...]:
    if not frenzy or frenzy.undecided:
        return tuple(Form)
    return (Form.LUPUS,) if frenzy.kind is FrenzyKind.FOX else (Form.CRINOS, Form.HISPO)


def _take_its_form(ctx: RuleContext[Apocalypse]) -> None:
    first, *others = forms = forms_in(ctx.sheet.frenzy)
    if ctx.sheet.is_garou and ctx.sheet.form not in forms:
        ctx.update(form=first, last_weapon="")
        ctx.say(f"The frenzy takes them into {first.label}.")
        prompts.FORM.offer(
            ctx, *(Button(label=form.label, action=Shift(form=form)) for form in others)
        )


def offer_frenzy_buttons(ctx: RuleContext[Apocalypse], action: Arrive | None = None) -> None:
    if not (frenzy := ctx.sheet.frenzy):
        return
    if frenzy.undecided:
        kinds = (
            Button(label=kind.label, action=FrenzyOfAKind(kind=kind), order=kind)
            for kind in FrenzyKind
        )
        prompts.FRENZY_KIND.offer(ctx, *kinds)
    elif frenzy.kind is FrenzyKind.FOX or not ctx.combat:
        prompts.FRENZY.offer(ctx, LEAVE)
    else:
        prompts.FRENZY.offer(ctx, ATTACK, LEAVE)
    if not frenzy.thrall:
        prompts.HALT.offer(ctx, HALT)


def calm(ctx: RuleContext[Apocalypse]) -> None:
    ctx.update(frenzy=None)
    withdraw(ctx, prompts.FRENZY_KIND, prompts.FRENZY, prompts.HALT, TARGETS, prompts.FORM)


def halt(ctx: RuleContext[Apocalypse]) -> None:
    if not ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is not in frenzy, so has nothing to halt.")
    if ctx.sheet.frenzy.thrall:
        raise Refusal("Willpower cannot halt the Thrall of the Wyrm. Use /control to roll out.")
    ctx.spend(WILLPOWER, 1)
    calm(ctx)
    gone = bool(ctx.combat) and turn_is_gone(ctx.character)
    if lost := ctx.sheet.under(TURN_LOST):
        ctx.start(TURN_LOST, ctx.sheet.rounds_left(TURN_LOST) + 1, waiting=lost.waiting)
    elif ctx.combat:
        ctx.start(TURN_LOST, waiting=gone)
    ctx.announce("Willpower spent", "Halts the frenzy", Tone.GOOD)
    ctx.say("It takes their next turn." if gone else "It takes the whole turn.")


def _gain(ctx: RuleContext[Apocalypse], trigger: str) -> None:
    gained = pools.gain_rage(ctx, trigger, MOON_GIVES, MOST_RAGE)
    if trigger == "combat":
        offer_to_join(ctx, COMBAT_RAGE)
    if gained:
        ctx.say(f"Regains Rage: {TRIGGERS[trigger]}.", f"+{gained}", to=ctx.knows_numbers)


def rage(ctx: RuleContext[Apocalypse], action: Rage) -> None:
    if not ctx.sheet.rage_max or ctx.sheet.kind is Creature.SPIRIT:
        raise Refusal(f"{ctx.name} has no Beast to frenzy with. /pool rolls any of their traits.")
    if ctx.sheet.wolf_lost:
        raise Refusal(
            f"{ctx.name} has lost the wolf, and Willpower must return before Rage can. "
            "Use /willpower use:regain."
        )
    triggers = action.triggers
    for trigger in triggers:
        _gain(ctx, trigger)
    if not ctx.sheet.frenzy:
        _rage_roll(ctx, titled("Rage roll", triggers), action.modifier)
    elif triggers:
        ctx.announce(titled("Rage", triggers), "No roll: already in frenzy")
    elif ctx.sheet.frenzy.undecided:
        question = f"{ctx.name} is in frenzy. Berserk or Fox?"
        raise ask_which(question, FrenzyOfAKind(), "kind", FrenzyKind.labels())
    else:
        raise Refusal(f"{ctx.name} is already in frenzy. /control rolls to come out.", [LEAVE])


def frenzy_command(ctx: RuleContext[Apocalypse], action: FrenzyOfAKind) -> None:
    if not action.kind:
        rage(ctx, Rage())
        return
    if not ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is not in frenzy. Type /frenzy to roll.")
    if not ctx.sheet.frenzy.undecided:
        raise Refusal(f"{ctx.name}'s kind of frenzy is already settled. Roll /control to end it.")
    kind = FrenzyKind(action.kind)
    ctx.update(frenzy=InFrenzy(kind=kind))
    withdraw(ctx, prompts.FRENZY_KIND)
    ctx.announce("Frenzy", f"{kind.label} frenzy", Tone.BAD)
    ctx.say("Flees by any way open." if kind is FrenzyKind.FOX else "Attacks whatever is in reach.")
    _take_its_form(ctx)
    prompts.FRENZY.offer(ctx, LEAVE)


def control(ctx: RuleContext[Apocalypse], action: Control) -> None:
    if not ctx.sheet.frenzy:
        raise Refusal(f"{ctx.name} is not in frenzy. Use /rage to roll for one.")
    limits.LEAVE_FRENZY.use_once(ctx)
    pool = action_dice(ctx.now, ctx.sheet.willpower_max, max(2, ctx.sheet.rage_dice))
    pool = adjustable_pool(ctx, "control", pool)
    why = "own Rage" if pool.difficulty == max(2, ctx.sheet.rage_dice) else "the GM's ruling"
    working = f"{explain(pool, 'Willpower')} ({why})"
    roll = ctx.roll(
        "control", "Roll to leave frenzy", pool, lambda n: n > 0, LEAVING, lambda _: working
    )
    if roll.outcome:
        calm(ctx)
    elif not ctx.combat:
        prompts.FRENZY.offer(ctx, LEAVE)


def _state(label: str, frenzy: InFrenzy) -> State[Apocalypse]:
    def holds(sheet: Apocalypse) -> object:
        return sheet.frenzy if frenzy.undecided else sheet.frenzy == frenzy

    return State(label, holds, lambda ctx, _: enter_frenzy(ctx, frenzy), calm)


STATES = {
    "frenzy": _state("Frenzy", InFrenzy()),
    "berserk": _state("Berserk frenzy", InFrenzy(kind=FrenzyKind.BERSERK)),
    "fox": _state("Fox frenzy", InFrenzy(kind=FrenzyKind.FOX)),
    "thrall": _state("Thrall of the Wyrm", InFrenzy(thrall=True)),
}

"""A werewolf in frenzy makes a Control roll to hold back an attack, or to come out."""

from bot.rules.base.action import Button
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import quoted, series, signed, those_true
from bot.rules.common import attacks
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.turns import take_turn
from bot.rules.dice.dice import Sum
from bot.rules.dice.outcomes import Counted, Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.bluemountain import frenzy, prompts
from bot.rules.systems.bluemountain.commands import Attack, Control
from bot.rules.systems.bluemountain.levels import PULLED, SUCCESSES, Level, roll_level
from bot.rules.systems.bluemountain.sheet import ACTIVE, BlueMountain, InFrenzy

PENALTIES = {Level.ABSOLUTE_FAILURE: -10, Level.BLUNDER: -25}
END_FRENZY = Limit("end frenzy", Span.ROUND, "The roll to end a frenzy is made")


def _roll(ctx: RuleContext[BlueMountain], title: str, modifier: int = 0) -> Level:
    modifier = ctx.adjustable("control", "modifier", modifier, -200, 200)
    terms = [(ctx.sheet.control_penalty, "last Control roll"), (modifier, "modifier")]
    level = roll_level(
        ctx, "control", title, [ctx.sheet.control_bonus, *(t for t in terms if t[0])]
    )
    ctx.update(control_penalty=PENALTIES.get(level, 0))
    if level in PENALTIES:
        ctx.say(f"The next Control roll within the hour is at {signed(PENALTIES[level])}.")
    return level


def control(ctx: RuleContext[BlueMountain], action: Control) -> None:
    if action.goal == "end":
        _end(ctx, action.modifier)
    else:
        level = _hold(ctx, action.modifier)
        ctx.update(strike=None if level in SUCCESSES else level)


def _hold(ctx: RuleContext[BlueMountain], modifier: int = 0) -> Level:
    if ctx.sheet.free_pass:
        ctx.announce("Control roll", "Success", Tone.GOOD)
        ctx.say("Holds back with no roll: the free pass lasts until the situation changes.")
        take_turn(ctx)
        return Level.SUCCESS
    level = _roll(ctx, "Control roll", modifier)
    if level in SUCCESSES:
        ctx.say("Holds back, and loses the action.")
        take_turn(ctx)
    elif level in PULLED:
        strike, percent = PULLED[level]
        damage = "half damage" if percent == 50 else f"{percent}% damage, before protection"
        ctx.say(f"Acts, but pulls the blow: {signed(strike)} to strike and {damage}.")
    else:
        ctx.say("Goes through with it.")
    if level is Level.ABSOLUTE_SUCCESS:
        ctx.update(free_pass=True)
        ctx.say("No more Control rolls are needed until the situation changes.")
    return level


def _end(ctx: RuleContext[BlueMountain], modifier: int) -> None:
    if not ctx.sheet.berserk:
        raise Refusal(f"A Control roll ends only a Berserk frenzy, and {ctx.name} is not in one.")
    if not ctx.now.by_gm:
        if frenzy.gm_calls_the_end(ctx):
            raise Refusal("In a GM's combat, only a GM can order the roll that ends a frenzy.")
        END_FRENZY.use_once(ctx)
    if _roll(ctx, "Control roll · to end the frenzy", modifier) in SUCCESSES:
        frenzy.end(ctx)
        ctx.say("The frenzy is over.")
    else:
        ctx.say("Still Berserk.")
        prompts.FRENZY.offer(ctx, frenzy.end_button(ctx), until=None)


def attack(ctx: RuleContext[BlueMountain], action: Attack) -> None:
    sheet = ctx.sheet
    if sheet.frenzy and not sheet.frenzy.kind:
        raise Refusal(
            f"First: is it Berserk or Fox for {ctx.name}?", frenzy.kind_buttons(sheet.frenzy)
        )
    damage = attacks.whole_number(action.damage, "what the blow rolled") if action.damage else 0
    if sheet.berserk and attacks.untargeted(ctx, action):
        _suggest(ctx, sheet.berserk, action)
        return
    attacks.require_target(ctx, action)
    level = None
    if (sheet.berserk or sheet.strike) and _would_regret(ctx, action):
        ctx.update(strike=None)
        level = sheet.strike or _hold(ctx)
    if level not in SUCCESSES:
        _strike(ctx, action, PULLED.get(level or Level.FAILURE, (0, 100)), damage)


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    """Like any blow in this game, its strike is rolled at the table."""
    ctx.announce(attacks.engage(ctx, "Attack"), "Strikes", Tone.TENSE, kind=EventKind.ATTACK)
    if action.damage:
        attacks.threaten(ctx.target, action.damage.points)
    else:
        attacks.ask_for_damage(ctx.target)


def _would_regret(ctx: RuleContext[BlueMountain], action: Attack) -> bool:
    if ctx.target:
        return not attacks.is_enemy(ctx, ctx.target)
    if action.foe is None and not ctx.sheet.strike:
        raise Question(
            f"{quoted(action.target or '')} has no sheet. Is that an enemy? "
            "Anyone else gets a Control roll first.",
            (
                Button(label="An enemy", action=action.replace(foe=True)),
                Button(label="A friend or bystander", action=action.replace(foe=False)),
            ),
        )
    return not action.foe


def _strike(
    ctx: RuleContext[BlueMountain], action: Attack, pulled: tuple[int, int], damage: int
) -> None:
    strike, percent = pulled
    if ctx.sheet.under(ACTIVE):
        strike -= 50
    effects = those_true(
        {f"{signed(strike)} to strike": strike, f"{percent}% damage": percent < 100}
    )
    text = f"Strikes with {series(effects, 'and')}" if effects else "Strikes in full"
    ctx.announce(
        attacks.engage(ctx, "Attack", action.target), text, Tone.TENSE, kind=EventKind.ATTACK
    )
    if damage:
        ctx.say(f"If it hits: {damage * percent // 100} damage before protection.")
        attacks.threaten(ctx.target, damage * percent // 100)
    else:
        ctx.say("Roll the strike at the table. The target takes what gets through with /wound.")
        attacks.ask_for_damage(ctx.target)


def _suggest(ctx: RuleContext[BlueMountain], state: InFrenzy, action: Attack) -> None:
    enemies, neutrals, allies = attacks.others_standing(ctx)
    anyone = enemies + neutrals + allies
    if not anyone:
        ctx.announce("Berserk", "No one else in this combat is standing")
        prompts.FRENZY.offer(ctx, frenzy.end_button(ctx), until=None)
        return
    if not enemies:
        prompts.FRENZY.offer(ctx, frenzy.end_button(ctx))
    if state.blind and len(anyone) > 1:
        names = {n: (fighter.mention, Tone.TENSE) for n, fighter in enumerate(anyone, 1)}
        outcomes = Counted(1, len(anyone), special=names)
        picked = ctx.roll(
            "victim", "Whom the frenzy picks", Sum(1, len(anyone)), int, outcomes
        ).outcome
        ctx.say("That is a random pick. If someone else is closer, attack them instead.")
        attacks.offer_targets(ctx, [anyone.pop(picked - 1), *anyone], action)
    else:
        first = enemies or neutrals or allies
        ctx.announce("Whom the frenzy picks", series(each.mention for each in first), Tone.TENSE)
        frenzy.say_whom_to_attack(ctx, state)
        if neutrals or allies:
            ctx.say("A bystander or an ally gets the benefit of a Control roll first.")
        attacks.offer_targets(ctx, anyone, action)

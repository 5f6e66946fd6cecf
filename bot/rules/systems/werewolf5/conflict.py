"""A rolled attack goes through the defence and any rerolls to its damage."""

from typing import ClassVar, cast

from bot.rules.base.action import Action, Button, Carried, Consequence, Deed
from bot.rules.base.errors import Refusal
from bot.rules.base.model import Frozen
from bot.rules.common.attacks import DEFENCE_OWED, DODGED, check_dodge_is_new, guard_of, source_of
from bot.rules.common.circumstances import admit_uncounted
from bot.rules.common.effects import use_up
from bot.rules.common.holds import Struggle, get_free
from bot.rules.common.named_pools import Terms
from bot.rules.common.pools import ExplainedPool
from bot.rules.common.turns import take_turn
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.conditions import KNOCKED_DOWN
from bot.rules.sheets.effects import Part, RollKind
from bot.rules.sheets.orders import ASK, DODGE, TAKE_IT, Order
from bot.rules.sheets.resources import ATTACK_FIGURE, Figure
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.werewolf5 import limits, prompts
from bot.rules.systems.werewolf5.blows import Anyone, strike
from bot.rules.systems.werewolf5.commands import DEFENCES, Dodge
from bot.rules.systems.werewolf5.dice import RagePool
from bot.rules.systems.werewolf5.pools import Throw, action_pool, plain_action, scopes_of, throw
from bot.rules.systems.werewolf5.rerolls import RerollDice, failures_in, reroll, reroll_buttons
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.weapons import Weapon, boosted, usual_weapon

DODGE_DICE = Figure("defence", "dodge dice")
FIGHT_BACK = Order("block", "Fight back")
ON_THE_GROUND = -2  # Someone who is Knocked down attacks and defends with this many dice.
AGAINST_RANGED = "against ranged attacks"  # The bot can tell when this circumstance holds.


class Side(Frozen):
    successes: int = 0
    weapon: Weapon | None = None  # Someone who only dodges has none.
    throw: Throw | None = None  # This is kept for as long as it may be rerolled.


class Clash(Frozen):
    attack: Side
    defence: Side = Side()
    about: str = ""
    secret: bool = False
    awaits_defence: bool = False  # A secret attack is rerolled first, while it is still secret.
    guard: int = 0  # The target is harder to hit by this many successes.

    @property
    def attack_successes(self) -> int:
        return max(0, self.attack.successes - self.guard) if self.attack.successes else 0

    def side(self, *, attacking: bool) -> Side:
        return self.attack if attacking else self.defence

    def with_side(self, side: Side, *, attacking: bool) -> "Clash":
        return self.replace(**{"attack" if attacking else "defence": side})


class Defend(Dodge):
    do: ClassVar = "werewolf5 defend"
    clash: Carried[Clash]

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, Dodge) and (typed.how or "dodge") == self.how


class Stand(Consequence):
    """The player makes no defence, or keeps the dice as they fell."""

    do: ClassVar = "werewolf5 stand"
    clash: Carried[Clash]
    attacking: bool = False


class RerollClash(RerollDice):
    do: ClassVar = "werewolf5 reroll clash"
    clash: Carried[Clash]
    attacking: bool


def footing_of(sheet: Sheet) -> Part:
    return Part(ON_THE_GROUND if KNOCKED_DOWN.affects(sheet) else 0, KNOCKED_DOWN.label)


def side_of(thrown: Throw, weapon: Weapon | None) -> Side:
    return Side(
        successes=thrown.successes, weapon=weapon, throw=thrown if failures_in(thrown) else None
    )


def oppose(attacker: RuleContext[Sheet], attack: Side, difficulty: int | None = None) -> None:
    """Find what the attack is rolled against. A difficulty takes the place of any defence."""
    target = attacker.target
    clash = Clash(attack=attack, about=source_of(attacker), secret=attacker.now.secret)
    if target and attack.weapon:
        clash = clash.replace(guard=guard_of(target, attack.weapon.kinds).dice)
        use_up(target, ["to be hit"], attack.weapon.kinds)
    if difficulty or not target or target.down:
        clash = clash.replace(defence=Side(successes=difficulty or 0))
    elif isinstance(target.sheet, Garou5) and not target.sheet.frenzy:
        if clash.secret:
            clash = clash.replace(awaits_defence=True)
        elif attack.successes or attack.throw:
            _ask_for_a_defence(target, attacker, clash)
            return
    else:
        dice = target.sheet.figure(DODGE_DICE)
        size = target.sheet.figure(ATTACK_FIGURE) if dice is None else dice
        if size and target.can(Deed.DEFEND):
            pool = plain_action(target, size + footing_of(target.sheet).dice, RollKind.DEFENCE)
            dodge = throw(target, EventKind.DODGE, "Dodge", pool)
            clash = clash.replace(defence=Side(successes=dodge.successes))
    _reroll_or_settle(attacker, target, clash)


def _ask_for_a_defence(
    target: RuleContext[Sheet], attacker: RuleContext[Sheet], clash: Clash
) -> None:
    choices = (
        (DODGE, Defend(clash=clash, how="dodge")),
        (FIGHT_BACK, Defend(clash=clash, how="fight")),
        (TAKE_IT, Stand(clash=clash)),
    )
    buttons = (Button(label=o.label, action=a, target=attacker.who, order=o.id) for o, a in choices)
    DEFENCE_OWED.offer(target, *buttons, about=clash.about)


def _defence_pool(
    ctx: RuleContext[Garou5], action: Dodge, weapon: Weapon | None, against: Weapon | None = None
) -> ExplainedPool[RagePool]:
    limits.FACED.of(ctx.target_id or ctx.now.number).use(ctx)
    attackers = [mark for mark in ctx.character.marks if mark.limit == limits.FACED.id]
    outnumbered = Part(-max(0, len(attackers) - 1), "further attackers")
    DODGED.use(ctx)
    kinds = [RollKind.DEFENCE, *(weapon.kinds if weapon else ())]
    kinds += [AGAINST_RANGED] if against and against.is_ranged else []
    traits = weapon.traits if weapon else ("dexterity", "athletics")
    terms = Terms(traits, action.modifier, tuple(kinds))
    possible = ctx.sheet.sometimes(["dice"], scopes_of(ctx.sheet, terms))
    admit_uncounted(ctx, {k: v for k, v in possible.items() if not against or k != AGAINST_RANGED})
    return action_pool(ctx, terms, outnumbered, footing_of(ctx.sheet), harm=bool(weapon))


def dodge(ctx: RuleContext[Garou5], action: Dodge) -> None:
    """Roll a defence against an attack that was rolled at the table."""
    check_dodge_is_new(ctx, action)
    weapon = usual_weapon(ctx.character, ctx.sheet) if action.how == "fight" else None
    title = DEFENCES[action.how or "dodge"]
    throw(ctx, EventKind.DODGE, title, _defence_pool(ctx, action, weapon))


def defend(ctx: RuleContext[Garou5], action: Defend) -> None:
    clash = action.clash
    weapon = usual_weapon(ctx.character, ctx.sheet) if action.how == "fight" else None
    if weapon and clash.attack.weapon and clash.attack.weapon.is_ranged and not weapon.is_ranged:
        raise Refusal(f"That attack is from a distance, and {ctx.name} cannot strike back at it.")
    title = f"Fights back · {weapon.name}" if weapon else "Dodge"
    pool = _defence_pool(ctx, action, weapon, clash.attack.weapon)
    thrown = throw(ctx, EventKind.DODGE, title, pool)
    side = side_of(thrown, boosted(ctx, weapon) if weapon else None)
    if weapon:
        take_turn(ctx)
    if ctx.resolution.rules.orders_of(ctx.character)[0] is not ASK:
        side = side.replace(throw=None)
    _reroll_or_settle(ctx.target, ctx, clash.replace(defence=side))


def stand(ctx: RuleContext[Garou5], action: Stand) -> None:
    side = action.clash.side(attacking=action.attacking).replace(throw=None)
    _after_choice(ctx, action.clash, side, attacking=action.attacking)


def reroll_clash(ctx: RuleContext[Garou5], action: RerollClash) -> None:
    weapon = action.clash.side(attacking=action.attacking).weapon
    _after_choice(
        ctx, action.clash, side_of(reroll(ctx, action), weapon), attacking=action.attacking
    )


def _after_choice(ctx: RuleContext[Sheet], clash: Clash, side: Side, *, attacking: bool) -> None:
    attacker, defender = (ctx, ctx.target) if attacking else (ctx.target, ctx)
    _reroll_or_settle(attacker, defender, clash.with_side(side, attacking=attacking))


def _reroll_or_settle(attacker: Anyone, defender: Anyone, clash: Clash) -> None:
    """Once both sides have rolled, each player may reroll. The attacker chooses first."""
    lead = clash.attack_successes - clash.defence.successes
    safe = not clash.defence.weapon and (lead < 0 or not clash.attack_successes)
    for ctx, attacking in ((attacker, True), (defender, False)):
        thrown = clash.side(attacking=attacking).throw
        if not (ctx and thrown) or (safe and not attacking):
            continue
        target = ctx.target_id
        again = RerollClash(throw=thrown, clash=clash, attacking=attacking)
        rerolls = [*reroll_buttons(ctx, again)]
        if not refusal_of(ctx.resolution, ctx.who, rerolls[0]):
            own = lead if attacking else -lead
            standing = f"Ahead by {own}" if own > 0 else f"Behind by {-own}" if own else "Level"
            if not clash.awaits_defence:
                ctx.conclude(standing.partition(" by")[0] if clash.secret else standing, Tone.TENSE)
            keep = Button(
                label="Keep", action=Stand(clash=clash, attacking=attacking), target=target
            )
            prompts.KEEP_OR_REROLL.offer(ctx, keep, *rerolls, about=clash.about)
            return
    if clash.awaits_defence and attacker and defender and clash.attack.successes:
        settled = clash.replace(attack=clash.attack.replace(throw=None), awaits_defence=False)
        _ask_for_a_defence(defender, attacker, settled)
    else:
        _settle(attacker, defender, clash, lead)


def _settle(attacker: Anyone, defender: Anyone, clash: Clash, lead: int) -> None:
    """A tie hits with a margin of 1."""
    hits = [
        (striker, victim, weapon, max(1, margin))
        for striker, victim, weapon, successes, margin in (
            (attacker, defender, clash.attack.weapon, clash.attack_successes, lead),
            (defender, attacker, clash.defence.weapon, clash.defence.successes, -lead),
        )
        if weapon and successes and margin >= 0
    ]
    speaker = attacker or defender
    assert speaker
    if not hits:
        speaker.conclude("Misses")
    for striker, victim, weapon, margin in hits:
        if striker and victim and not clash.secret:
            striker.say("Strikes home.", f"margin {margin} + {weapon.name} {weapon.damage}")
        strike(
            striker or speaker, victim, weapon, margin, clash.about if victim is defender else ""
        )


def struggle(ctx: RuleContext[Sheet], action: Struggle) -> None:
    """It is an opposed roll, and a tie goes to the one who acts."""
    take_turn(ctx)
    own = _grip(ctx, "break_free", "Break free")
    if own and own >= (_grip(ctx.target, "hold", "Holds on") if ctx.target else 0):
        get_free(ctx)
    else:
        ctx.conclude("Still held", Tone.BAD)


def _grip(ctx: RuleContext[Sheet], id: str, title: str) -> int:
    if isinstance(ctx.sheet, Garou5):
        pool = action_pool(cast(RuleContext[Garou5], ctx), Terms(("strength", "brawl")), harm=True)
    else:
        pool = plain_action(ctx, ctx.sheet.figure(ATTACK_FIGURE) or 1)
    return throw(ctx, id, title, pool).successes

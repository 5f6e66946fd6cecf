"""A blow that has hit goes through the defence, the damage roll and the soak."""

from typing import ClassVar, Self

from bot.rules.base.action import Action, Button, Carried, Consequence
from bot.rules.base.audience import Audience
from bot.rules.base.model import Frozen
from bot.rules.common.attacks import DEFENCE_OWED, check_dodge_is_new, deal, source_of
from bot.rules.common.effects import evades, take_effect, use_up
from bot.rules.common.pools import roll_pool
from bot.rules.common.powers.actions import RollPowerDamage
from bot.rules.dice.outcomes import Counted, Tone
from bot.rules.engine.context import STEPS, RuleContext
from bot.rules.engine.events import EventKind, Fact
from bot.rules.sheets.conditions import LAMED
from bot.rules.sheets.effects import Part, RollKind, Stat, total_of
from bot.rules.sheets.orders import TAKE_IT
from bot.rules.sheets.resources import Figure
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.apocalypse import prompts
from bot.rules.systems.apocalypse.budget import actions_count
from bot.rules.systems.apocalypse.commands import DEFENCES, Dodge
from bot.rules.systems.apocalypse.harm import Harm
from bot.rules.systems.apocalypse.manoeuvres import land
from bot.rules.systems.apocalypse.offence import dodge_pool
from bot.rules.systems.apocalypse.rolls import damage_pool
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import NO_DAMAGE, Manoeuvre

DAMAGE = Counted(0, 200, "level")
_ON_DAMAGE: tuple[Stat, ...] = (
    *("damage", "double damage", "ignore armour"),
    *("deals bashing", "deals lethal", "deals aggravated", "deals silver"),
)
SOAK, ARMOUR = Figure("soak", "soak dice", most=30), Figure("armour", "armour dice")


class Blow(Frozen):
    successes: int
    strength: int
    weapon_dice: int
    harm: Harm
    silver: bool
    audience: Audience = Audience.EVERYONE  # This says who may know its successes.
    about: str = ""
    boost: int = 0  # Effects add these damage dice.
    bullets: bool = False
    move: Manoeuvre | None = None
    scopes: tuple[str, ...] = ()  # A change that names one of these reaches its damage.
    doubled: bool = False
    pierces: bool = False  # It ignores armour.

    def empowered_by(self, sheet: Sheet) -> Self:
        def has(what: Stat) -> bool:
            return bool(sheet.changes_to(what, self.scopes))

        # Of several such powers, one that holds a blow back wins, and then the worst.
        dealt: dict[Stat, Harm] = {
            "deals bashing": Harm.BASHING,
            "deals aggravated": Harm.AGGRAVATED,
            "deals lethal": Harm.LETHAL,
        }
        return self.replace(
            boost=self.boost + sheet.bonus_to("damage", self.scopes),
            harm=next((harm for what, harm in dealt.items() if has(what)), self.harm),
            silver=self.silver or has("deals silver"),
            doubled=has("double damage"),
            pierces=has("ignore armour"),
        )

    @property
    def dice(self) -> list[Part]:
        return [
            Part(self.strength, "Strength", rating=bool(self.strength)),
            Part(self.weapon_dice, "weapon", rating=bool(self.weapon_dice and not self.strength)),
            Part(self.boost, "effects"),
            Part(self.successes - 1, "successes"),
        ]


class DodgeBlow(Dodge):
    do: ClassVar = "apocalypse dodge blow"
    blow: Carried[Blow]

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, Dodge) and (typed.how or "dodge") == (self.how or "dodge")


class TakeBlow(Consequence):
    do: ClassVar = "apocalypse take blow"
    blow: Carried[Blow]


class RollDamage(Consequence):
    do: ClassVar = "apocalypse damage"
    blow: Carried[Blow]


class Soak(Consequence):
    do: ClassVar = "apocalypse soak"
    blow: Carried[Blow]
    damage: Carried[int]


def hit(attacker: RuleContext[Sheet], blow: Blow) -> None:
    target = attacker.target
    blow = blow.replace(about=source_of(attacker))
    if attacker.now.secret:  # The presses that follow may be public.
        blow = blow.replace(audience=attacker.witnesses)
    if blow.successes <= 0:
        attacker.conclude("Misses")
    elif target and blow.move is not Manoeuvre.TAUNT and evades(target):
        return
    elif target and isinstance(target.sheet, Apocalypse) and blow.move is not Manoeuvre.TAUNT:
        who = attacker.who
        defences = (
            Button(label=label, action=DodgeBlow(blow=blow, how=how), target=who, order=how)
            for how, label in DEFENCES.items()
        )
        take = Button(label="Take it", action=TakeBlow(blow=blow), target=who, order=TAKE_IT.id)
        take = take.replace(fallback=actions_count(target))
        DEFENCE_OWED.offer(target, *defences, take, about=blow.about)
    else:
        _lands(attacker, target, blow)


def _offer_damage(attacker: RuleContext[Sheet], blow: Blow) -> None:
    if attacker.now.secret and blow.audience is Audience.EVERYONE:  # It was dodged in secret.
        blow = blow.replace(audience=Audience.GMS)
    button = Button(label="Roll damage", action=RollDamage(blow=blow), target=attacker.target_id)
    about = f"The blow at {attacker.target.mention}" if attacker.target else ""
    prompts.DAMAGE_ROLL.offer(attacker, button, about=about)


def _lands(
    attacker: RuleContext[Sheet] | None, target: RuleContext[Sheet] | None, blow: Blow
) -> None:
    roller = attacker or target
    assert roller
    if blow.move:
        land(roller, target, blow.move, blow.successes)
    if blow.move in NO_DAMAGE:
        return
    if attacker and blow.scopes:  # A bonus for one blow goes to the first that lands.
        blow = blow.empowered_by(attacker.sheet)
        use_up(attacker, _ON_DAMAGE, blow.scopes)
    if attacker and isinstance(attacker.sheet, Apocalypse):
        _offer_damage(attacker, blow)
    else:  # An extra has no one to press its button, and may be gone by now.
        _damage(roller, target, blow if attacker else blow.replace(audience=Audience.GMS))


def dodge(ctx: RuleContext[Apocalypse], action: Dodge) -> None:
    check_dodge_is_new(ctx, action)
    roll_pool(ctx, EventKind.DODGE, DEFENCES[action.how or "dodge"], *dodge_pool(ctx, action))


def dodge_blow(ctx: RuleContext[Apocalypse], action: DodgeBlow) -> None:
    blow, how = action.blow, action.how or "dodge"
    explained = dodge_pool(ctx, action, bullets=blow.bullets)
    left = blow.successes - max(0, roll_pool(ctx, EventKind.DODGE, DEFENCES[how], *explained))
    if left <= 0:
        ctx.conclude({"dodge": "Dodged", "block": "Blocked", "parry": "Parried"}[how], Tone.GOOD)
        return
    if blow.audience is Audience.EVERYONE:
        ctx.say(f"The attack lands, with {left} of its {blow.successes} left.")
    else:
        ctx.say("The attack lands.", Fact(f"{left} of {blow.successes} left", Audience.GMS))
    _lands(ctx.target, ctx, blow.replace(successes=left))


def take_blow(ctx: RuleContext[Apocalypse], action: TakeBlow) -> None:
    if not (ctx.resolution.by_itself or (ctx.house_rule(STEPS) == "auto")):
        ctx.announce("No dodge", "Takes the blow", Tone.TENSE)
    _lands(ctx.target, ctx, action.blow)


def roll_damage(ctx: RuleContext[Apocalypse], action: RollDamage) -> None:
    _damage(ctx, ctx.target, action.blow)


def power_damage(ctx: RuleContext[Sheet], action: RollPowerDamage) -> None:
    harm = Harm(action.kind) if action.kind in Harm.labels() else Harm.BASHING
    blow = Blow(successes=1, strength=0, weapon_dice=action.dice, harm=harm, silver=False)
    _damage(ctx, ctx.target, blow.replace(about=source_of(ctx, "power")))


def burns(sheet: Sheet | None, blow: Blow) -> bool:
    return blow.silver and isinstance(sheet, Apocalypse) and sheet.is_shifted


def soak_dice(sheet: Sheet | None, blow: Blow) -> list[Part]:
    if not sheet:
        return []
    if not isinstance(sheet, Apocalypse):
        own, worn = sheet.figure(SOAK) or 0, 0 if blow.pierces else sheet.figure(ARMOUR) or 0
        return [Part(own, "soak", bool(own)), Part(worn, "armour"), *sheet.changes_to("soak")]
    harm = Harm.AGGRAVATED if burns(sheet, blow) else blow.harm
    armour = [Part(sheet.armour.soak_against(harm), sheet.armour.name)] if sheet.armour else []
    armour = [] if blow.pierces else armour
    if burns(sheet, blow):
        return [*armour, *sheet.changes_to("soak", general=[RollKind.ALL])]
    stamina = sheet.parts_of("stamina") if sheet.can_soak(blow.harm) else []
    return [*stamina, *armour, *sheet.changes_to("soak")]


def _damage(attacker: RuleContext[Sheet], target: RuleContext[Sheet] | None, blow: Blow) -> None:
    explained = damage_pool(attacker.now, blow.dice)
    damage = roll_pool(attacker, EventKind.DAMAGE, "Damage", *explained, DAMAGE, blow.audience)
    sheet = target.sheet if target else None
    if blow.doubled and damage > 0:
        attacker.say(f"Doubled, to {(damage := damage * 2)}.")
    if target and burns(sheet, blow):
        target.say("Silver: at least 1 aggravated, and only armour soaks it.")
        damage, blow = max(1, damage), blow.replace(harm=Harm.AGGRAVATED)
    if damage <= 0:
        attacker.conclude("No damage")
    elif not target:
        attacker.conclude(f"{damage} {blow.harm} damage, before any soak", Tone.GOOD)
    elif not total_of(soak_dice(sheet, blow)):
        if isinstance(sheet, Apocalypse) and not sheet.can_soak(blow.harm):
            target.say(f"Cannot soak {blow.harm} damage.", to=target.knows_numbers)
        _gets_through(target, damage, blow)
    elif isinstance(sheet, Apocalypse):
        button = Button(label="Soak", action=Soak(blow=blow, damage=damage))
        prompts.SOAK_ROLL.offer(target, button, about=blow.about)
    else:
        soak(target, Soak(blow=blow, damage=damage))


def soak(ctx: RuleContext[Sheet], action: Soak) -> None:
    explained = damage_pool(ctx.now, soak_dice(ctx.sheet, action.blow))
    use_up(ctx, ["soak"])
    left = action.damage - roll_pool(ctx, EventKind.SOAK, "Soak", *explained, DAMAGE)
    if left := max(left, 1 if burns(ctx.sheet, action.blow) else 0):
        _gets_through(ctx, left, action.blow)
    else:
        ctx.conclude("Soaks it all", Tone.GOOD)


def _gets_through(target: RuleContext[Sheet], damage: int, blow: Blow) -> None:
    if target.house_rule(STEPS) != "auto":
        target.say(f"{damage} {blow.harm} damage gets through.")
    if blow.move is Manoeuvre.HAMSTRING:
        take_effect(target, LAMED.effect())
    deal(target, damage, kind=blow.harm, silver=blow.silver, about=blow.about)

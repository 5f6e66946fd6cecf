"""Heroes & Other Worlds declares its commands, rules and help topics to the engine here."""

from collections.abc import Iterator

from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import Attacked
from bot.rules.common.commands import BerserkQuery, Heal, Wound
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.powers.using import power_moves
from bot.rules.common.tested_powers import POWER_ODDS, POWERS_TOPIC, UsePower, power_commands
from bot.rules.engine.context import RuleContext
from bot.rules.engine.forecast import Forecast
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Command, ForExtras, Move, Rule, System
from bot.rules.sheets.orders import DODGE
from bot.rules.systems.heroes import attribute_rolls, berserk, blows, weapon_skills
from bot.rules.systems.heroes.commands import Attack, AttributeTest, Berserk, Control, Dodge
from bot.rules.systems.heroes.dialect import DIALECT
from bot.rules.systems.heroes.sheet import AR, Hero

TOPICS = {
    "Berserk": (
        "This table plays the {berserk} rule. Under all three, a berserker makes two attacks a "
        "turn, on one foe or two beside each other, and has no defense and no AR. Basic: it lasts "
        "until your next turn. Advanced: focus for a turn first, with +1 damage if anyone attacks "
        "you meanwhile. The iq rule is like the advanced one, but you roll over IQ on 3d6 instead "
        "of focusing."
    ),
    "Advanced berserk": (
        "It lasts 1d6+1 turns, at half move, and cannot be called off. Each turn costs 1 EN, or "
        "1 ST when EN is gone. With no foes left you turn on your friends, closest first. "
        "Afterwards you collapse for 1d6 turns and can do nothing at all."
    ),
    "Tests": (
        "/roll dx is a test: 3d6 at or under the attribute. /roll 4d6 <= iq+1 is a harder one, "
        "with a modifier, and /roll dx + sword adds a skill. Higher DX acts first."
    ),
    "Attacks": (
        "3d6 at or under DX plus your weapon skill hits. /attack weapon names the skill, and it is "
        "remembered. AR, for armour, comes off the damage, which takes EN and then "
        "ST; ST 0 is knocked out. A target who can defend may dodge a hit with 3d6 at or under DX."
    ),
    "Powers": POWERS_TOPIC,
}


def moves(ctx: RuleContext[Hero]) -> Iterator[Move]:
    usual = weapon_skills.usual_skill(ctx.sheet)
    about = f"Attack{f' with {usual}' if usual else ''}; twice a turn if berserk"
    yield Move("Attack", Attack(), about, aimed=True)
    for skill in weapon_skills.named_for_weapons(ctx.sheet):
        if skill != usual:
            yield Move(f"Attack with {skill}", Attack(weapon=skill), aimed=True)
    yield Move("Berserk", Berserk(), "Go berserk")
    yield Move("Control", Control(), "End a basic berserk")
    yield from power_moves(ctx.sheet, UsePower)


SYSTEM = System[Hero](
    sheet=Hero,
    title="Heroes & Other Worlds",
    short_title="Heroes",
    also_called=("HOW",),
    commands=(
        Command(Control, berserk.control, "End a basic berserk"),
        Command(Berserk, berserk.berserk, "Go berserk"),
        Command(Wound, blows.wound, "Take damage, from EN and then ST"),
        Command(Heal, blows.heal, "Recover ST and then EN"),
        Command(
            Attack,
            blows.attack,
            "Attack; twice a turn if berserk",
            suggest={"weapon": weapon_skills.suggest},
        ),
        Command(Dodge, blows.dodge, "Dodge a hit, unless berserk"),
        *power_commands(attribute_rolls.make_test, blows.pay_for_spell),
    ),
    rules=(
        Rule(blows.DodgeHit, blows.dodge_hit),
        Rule(ExtraAttack, blows.extra_attack),
        Rule(Attacked, berserk.attacked),
        Rule(AttributeTest, attribute_rolls.attribute_test),
        Rule(Arrive, berserk.arrive),
        Rule(Round, berserk.next_round),
        Rule(TimePasses, berserk.time_passes),
    ),
    settle=berserk.settle,
    instead={
        **dict.fromkeys(("rage", "frenzy", "burnrage"), "/berserk"),
        "card": "/attack",
        "willpower": "/control",
    },
    states=berserk.STATES,
    forecasts=(
        Forecast("berserk", "Going berserk", BerserkQuery, berserk.berserk_odds),
        Forecast(
            "attack",
            "An attack",
            attribute_rolls.AttackQuery,
            attribute_rolls.attack_odds,
            opponent_is_optional=True,
        ),
        POWER_ODDS,
    ),
    read_roll=Hero.read_test,
    moves=moves,
    house_rules=(berserk.RULE,),
    figures=(AR,),
    for_extras=ForExtras("DX", ("2d6+1",)),
    example_call="iq",
    example_sheet="Name: Hrolf\nST 12, DX 11, IQ 9, EN 10",
    asks=("st", "dx", "iq", "en"),
    may_ask=("ar", "move", "damage", "berserker"),
    orders=(DODGE,),
    first_roll=Berserk(),
    dialect=DIALECT,
    topics=TOPICS,
)

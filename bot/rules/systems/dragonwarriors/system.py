"""Dragon Warriors declares its commands, rules and help topics to the engine here."""

from collections.abc import Iterator

from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import Attacked
from bot.rules.common.commands import Heal, Wound
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.powers.using import power_moves
from bot.rules.common.tested_powers import POWERS_TOPIC, UsePower, power_commands
from bot.rules.engine.context import RuleContext
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Command, ForExtras, Move, Rule, System
from bot.rules.systems.dragonwarriors import berserk, blows, health, trait_rolls
from bot.rules.systems.dragonwarriors.commands import (
    Attack,
    Berserk,
    Control,
    Split,
    Terror,
    TraitTest,
)
from bot.rules.systems.dragonwarriors.dialect import DIALECT
from bot.rules.systems.dragonwarriors.forecasts import FORECASTS
from bot.rules.systems.dragonwarriors.gear import weapon_named
from bot.rules.systems.dragonwarriors.sheet import ARMOUR_FACTOR, DEFENCE, Barbarian

TOPICS = {
    "Berserker rage": (
        "Summon it with d20 at or over Intelligence, once a round, and again on each wound with "
        "the damage added. You then attack the nearest enemy, or the nearest friend if none is "
        "left. Snap out at the start of a round with d20 at or under Intelligence; with no one "
        "left to fight, you must try to calm down."
    ),
    "Trading DEFENCE": (
        "In the rage, trade moves DEFENCE to ATTACK point for point, up to your Rank. It can rise "
        "once a round and never falls. With that used up, the aggressive style buys more ATTACK "
        "at 3 DEFENCE each, for one round. The point-for-point bonus also adds to MAGICAL DEFENCE "
        "against mind control and to Rank for morale and fright."
    ),
    "Attacks": (
        "d20 at or under ATTACK less DEFENCE hits. A 1 is a critical hit, which needs no armour "
        "bypass roll; otherwise the weapon's die must beat the Armour Factor. At 0 HP you are "
        "unconscious, and at −3 dead."
    ),
    "Shields and split DEFENCE": (
        "If a blow gets through, a shield turns it on a d6 roll of 1. Before anyone rolls to hit "
        "you, /dodge sets part of your DEFENCE against each of up to three attackers, and any "
        "others face DEFENCE 0. Higher Reflexes act first."
    ),
    "Terror": (
        "An opponent flees on 10% for each point by which your berserk ATTACK bonus passes their "
        "Rank. A ranked profession counts its Rank twice."
    ),
    "Fighting on": (
        "A berserker does 1 more damage, and stays up until HP reach minus the berserk ATTACK "
        "bonus. At −3 HP or less, falling or snapping out is death, so get healed to −2 first."
    ),
    "Tests": (
        "/roll intelligence is a test: d20 at or under it. Any trait of your own works too, with "
        "a modifier if you like: /roll psychic talent - 2."
    ),
    "Powers": POWERS_TOPIC,
}


def moves(ctx: RuleContext[Barbarian]) -> Iterator[Move]:
    sheet = ctx.sheet
    yield Move("Attack", Attack(), str(weapon_named(sheet.weapon)), aimed=True)
    yield Move("Split DEFENCE", Split(), "Set part of it against this attacker", aimed=True)
    if sheet.berserk:
        snap = health.snap_out_button(sheet)
        yield Move(snap.label, snap.action)
        for trade in range(sheet.trade + 1, sheet.most_trade + 1)[-10:]:
            yield Move(f"Trade {trade}", Berserk(trade=trade), "DEFENCE for ATTACK, 1 for 1")
    else:
        yield Move("Summon the rage", Berserk())
    for points in range(1, 6):
        about = f"{3 * points} DEFENCE, for this round"
        yield Move(f"Aggressive: +{points} ATTACK", Berserk(aggressive=points), about)
    yield from power_moves(sheet, UsePower)


SYSTEM = System[Barbarian](
    sheet=Barbarian,
    title="Dragon Warriors",
    also_called=("DW",),
    commands=(
        Command(Control, berserk.control, "Roll to snap out"),
        Command(Berserk, berserk.berserk, "Summon the rage; trade DEFENCE for ATTACK"),
        Command(Wound, health.wound, "Take damage, which offers a roll for the rage"),
        Command(Heal, health.heal, "Recover Health Points"),
        Command(Attack, blows.attack, "Roll to hit and to bypass armour"),
        Command(Split, blows.split, "Split DEFENCE between attackers for this round"),
        Command(Terror, berserk.terror, "See whether an opponent flees"),
        *power_commands(trait_rolls.make_test, blows.pay_for_spell),
    ),
    rules=(
        Rule(TraitTest, trait_rolls.trait_test),
        Rule(health.WoundRoll, berserk.wound_roll),
        Rule(berserk.NoOneLeft, berserk.no_one_left),
        Rule(ExtraAttack, blows.extra_attack),
        Rule(Attacked, blows.struck_at),
        Rule(Arrive, berserk.arrive),
        Rule(Round, berserk.next_round),
        Rule(TimePasses, berserk.time_passes),
    ),
    settle=health.settle,
    instead={
        **dict.fromkeys(("rage", "frenzy"), "/berserk"),
        "burnrage": "/berserk with trade",
        "card": "/attack",
        "willpower": "/control",
    },
    states=berserk.STATES,
    forecasts=FORECASTS,
    for_extras=ForExtras("ATTACK", ("d8/4",), ("reflexes",)),
    example_call="1d20 <= reflexes",
    example_sheet="Name: Ulfa\nRank 8, Intelligence 10\nATTACK 21, DEFENCE 14, HP 15",
    figures=(DEFENCE, ARMOUR_FACTOR),
    asks=("rank", "intelligence", "attack", "defence", "hp"),
    may_ask=("magical_defence", "weapon", "armour", "shield", "reflexes", "berserker"),
    read_roll=Barbarian.read_test,
    moves=moves,
    way_up=health.way_up,
    first_roll=Berserk(),
    dialect=DIALECT,
    topics=TOPICS,
)

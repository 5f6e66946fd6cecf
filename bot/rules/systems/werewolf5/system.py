"""The 5th edition declares its commands and rules to the engine here."""

from bot.rules.common.arrival import Arrive
from bot.rules.common.attacks import Attacked
from bot.rules.common.belongings import POWER_COMMANDS, gear_commands, held_in
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.holds import Struggle
from bot.rules.common.named_pools import pool_in_roll, suggest_pool
from bot.rules.common.powers.actions import ChangePoints
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Command, ForExtras, Rule, System, field_state
from bot.rules.sheets.orders import DODGE
from bot.rules.systems.werewolf5 import (
    attacking,
    balance,
    blows,
    commands,
    conflict,
    frenzy,
    health,
    powers,
    rage,
    shifting,
    timers,
    trait_rolls,
)
from bot.rules.systems.werewolf5.advancement import Werewolf5Prices
from bot.rules.systems.werewolf5.creation import CREATION
from bot.rules.systems.werewolf5.dialect import DIALECT
from bot.rules.systems.werewolf5.forecasts import FORECASTS, RAGE_DICE
from bot.rules.systems.werewolf5.gear import STANDARD, Gear
from bot.rules.systems.werewolf5.moves import moves
from bot.rules.systems.werewolf5.rerolls import ChosenDice, nothing_to_reroll
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.topics import TOPICS
from bot.rules.systems.werewolf5.weapons import suggest_weapons


def _way_up(sheet: Garou5) -> str:
    if sheet.dead:
        return "a GM's /gm state"
    return "/heal or a night's rest" if sheet.is_garou else "/heal"


SYSTEM = System[Garou5](
    sheet=Garou5,
    title="Werewolf, 5th edition",
    short_title="5th edition",
    also_called=("W5", "WtA5", "WoD5", "5e", "5th ed", "5th edition", "fifth edition"),
    commands=(
        Command(
            commands.Pool,
            trait_rolls.pool,
            "Roll traits, with your Rage dice",
            {"size": suggest_pool},
        ),
        Command(commands.Rage, rage.rage, "Gain Rage"),
        Command(commands.BurnRage, health.burn_rage, "Make a Rage check, or regenerate"),
        Command(commands.Shift, shifting.shift, "Change form, for Rage checks"),
        Command(commands.Frenzy, frenzy.frenzy, "Test for frenzy, or give in to it"),
        Command(commands.Control, balance.control, "Leave frenzy, or test Harano or Hauglosk"),
        Command(
            commands.Attack,
            attacking.attack,
            "An opposed roll, for the margin and the weapon",
            {"weapon": suggest_weapons, "pool": suggest_pool},
        ),
        Command(commands.Dodge, conflict.dodge, "Dodge or fight back"),
        Command(commands.Wound, health.wound, "Take damage, before halving"),
        Command(commands.Heal, health.heal, "Heal Health or Willpower"),
        Command(commands.Willpower, balance.willpower, "Spend or restore Willpower"),
        Command(commands.Use, powers.use, "Use a Gift or rite", {"name": held_in("powers")}),
        *POWER_COMMANDS,
        *gear_commands(commands.AddGear, Gear, STANDARD),
    ),
    rules=(
        Rule(trait_rolls.RerollTest, trait_rolls.reroll_test),
        Rule(trait_rolls.ClaimBonus, trait_rolls.claim_bonus),
        Rule(powers.RetryPower, powers.retry),
        Rule(ChangePoints, powers.change_points),
        Rule(ChosenDice, nothing_to_reroll),
        Rule(conflict.Defend, conflict.defend),
        Rule(conflict.Stand, conflict.stand),
        Rule(conflict.RerollClash, conflict.reroll_clash),
        Rule(frenzy.Upkeep, frenzy.upkeep),
        Rule(ExtraAttack, attacking.extra_attack),
        Rule(Struggle, conflict.struggle),
        Rule(Attacked, attacking.attacked),
        Rule(Arrive, timers.arrive),
        Rule(Round, timers.next_round),
        Rule(TimePasses, timers.time_passes),
    ),
    settle=timers.settle,
    instead={"berserk": "/frenzy", "gnosis": "/use", "terror": "/pool", "card": "/attack"},
    states={"frenzy": frenzy.FRENZY, "dead": field_state("Dead", "dead")},
    forecasts=FORECASTS,
    sheetless_commands=(Command(commands.PoolWithoutSheet, trait_rolls.pool_without_sheet),),
    sheetless_forecasts=(RAGE_DICE,),
    figures=(conflict.DODGE_DICE, blows.ARMOUR),
    for_extras=ForExtras("dice pool", ("5", "5 aggravated")),
    example_call="wits + awareness",
    example_sheet="Name: Kai\nAuspice: Galliard\nStr 3, Composure 2, Resolve 3\nBrawl ●●●○○",
    under_moon=lambda *_: "",  # Its Garou howl at the moon, though no phase changes a roll.
    read_roll=pool_in_roll(commands.Pool),
    may_ask=(
        *("auspice", "kind"),
        *("tribe", "rage", "strength", "dexterity", "stamina", "charisma", "manipulation"),
        *("composure", "intelligence", "wits", "resolve", "athletics", "brawl", "melee"),
        *("firearms", "awareness", "glory", "honor", "wisdom", "spirit_power"),
    ),
    moves=moves,
    way_up=_way_up,
    orders=(DODGE, conflict.FIGHT_BACK, frenzy.GIVE_IN, frenzy.HOLD_CRINOS),
    npc_defence=DODGE,  # An attack is an opposed roll, so an NPC with no orders still rolls.
    first_roll=commands.Pool(size="wits + awareness"),
    prices=Werewolf5Prices(),
    creation=CREATION,
    dialect=DIALECT,
    topics=TOPICS,
)

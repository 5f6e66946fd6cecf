"""The Apocalypse declares its commands and rules to the engine here."""

from dataclasses import replace

from bot.rules.common.arrival import Arrive
from bot.rules.common.awards import Award
from bot.rules.common.belongings import POWER_COMMANDS, gear_commands, held_in
from bot.rules.common.combat import INITIATIVE, Join
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.holds import Rise, Struggle
from bot.rules.common.named_pools import pool_in_roll, suggest_pool
from bot.rules.common.pools import ONES, SPECIALTY
from bot.rules.common.powers.actions import ChangePoints, RollPowerDamage
from bot.rules.engine.situation import Round, TimePasses
from bot.rules.engine.system import Command, ForExtras, Rule, System, field_state
from bot.rules.sheets.orders import DODGE, Order
from bot.rules.systems.apocalypse import (
    accomplishment,
    attacking,
    blows,
    card_play,
    commands,
    frenzy,
    gnosis,
    guns,
    hand,
    health,
    manoeuvres,
    powers,
    rolls,
    spending,
    timers,
    trait_rolls,
)
from bot.rules.systems.apocalypse.advancement import ApocalypsePrices
from bot.rules.systems.apocalypse.budget import DEFENCE
from bot.rules.systems.apocalypse.card_effects import check_card
from bot.rules.systems.apocalypse.cards.content import CARDS
from bot.rules.systems.apocalypse.creation import CREATION
from bot.rules.systems.apocalypse.dialect import DIALECT
from bot.rules.systems.apocalypse.forecasts import FORECASTS
from bot.rules.systems.apocalypse.foundry import read_actor
from bot.rules.systems.apocalypse.gear import STANDARD, Gear
from bot.rules.systems.apocalypse.moves import moves
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.topics import TOPICS
from bot.rules.systems.apocalypse.weapons import CLAWS, suggest_weapons
from bot.rules.systems.garou.commands import FrenzyOfAKind
from bot.rules.systems.garou.nature import FRENZY_ORDERS
from bot.rules.systems.garou.pools import GNOSIS_HELP, STUCK

SYSTEM = System[Apocalypse](
    sheet=Apocalypse,
    title="Werewolf: the Apocalypse",
    short_title="Apocalypse",
    also_called=("W20", "WtA", "WoD20", "20th"),
    commands=(
        Command(commands.Rage, frenzy.rage, "Regain what a trigger gives, then roll"),
        Command(FrenzyOfAKind, frenzy.frenzy_command, "A Rage roll, or choose Berserk or Fox"),
        Command(commands.Control, frenzy.control, "Roll Willpower to leave frenzy"),
        Command(commands.BurnRage, spending.burn_rage, "Spend Rage"),
        Command(
            commands.PlayCard,
            card_play.play_card,
            "Play a combat card, or name none to see your hand",
            suggest={"name": hand.priced},
        ),
        Command(
            commands.Learn,
            hand.learn,
            "Learn a card for each dot of Brawl, Melee or Kailindo",
            suggest={"card": hand.learnable},
        ),
        Command(commands.Forget, hand.forget, "Give up a card", suggest={"card": hand.held}),
        Command(commands.Shift, spending.shift, "Change form for Rage or by a roll"),
        Command(commands.Wound, health.wound, "Take damage, lethal unless you say"),
        Command(commands.Heal, health.heal, "Heal levels, the lightest first"),
        Command(commands.Gnosis, gnosis.gnosis, GNOSIS_HELP),
        Command(commands.Willpower, spending.willpower, "Spend or regain Willpower"),
        Command(
            commands.Attack,
            attacking.attack,
            "Claw, bite, shoot or use any manoeuvre",
            suggest={"weapon": suggest_weapons},
        ),  # card rule 10
        Command(commands.Dodge, blows.dodge, "Dodge, block or parry what is coming"),
        Command(
            commands.Pool,
            trait_rolls.pool,
            "Roll traits by name: dex + brawl",
            suggest={"size": suggest_pool, "resist": suggest_pool},
        ),
        Command(
            commands.Use,
            powers.use,
            "Use a Gift, rite, fetish or saved roll",
            suggest={"name": held_in("powers")},
        ),
        *POWER_COMMANDS,
        *gear_commands(commands.AddGear, Gear, STANDARD),
    ),
    rules=(
        Rule(blows.DodgeBlow, blows.dodge_blow),
        Rule(blows.TakeBlow, blows.take_blow),
        Rule(blows.RollDamage, blows.roll_damage),
        Rule(blows.Soak, blows.soak),
        Rule(card_play.DodgeCard, card_play.dodge_card),
        Rule(card_play.TakeCard, card_play.take_card),
        Rule(ExtraAttack, attacking.extra_attack),
        Rule(trait_rolls.Recount, trait_rolls.recount),
        Rule(commands.Aim, guns.aim),
        Rule(commands.Reload, guns.reload),
        Rule(Struggle, manoeuvres.struggle),
        Rule(Rise, manoeuvres.rise),
        Rule(ChangePoints, powers.change_points),
        Rule(RollPowerDamage, blows.power_damage),
        Rule(Award, accomplishment.awarded),
        Rule(accomplishment.Accomplish, accomplishment.accomplish),
        Rule(accomplishment.GrantRank, accomplishment.grant_rank),
        Rule(Arrive, frenzy.offer_frenzy_buttons),
        Rule(Join, rolls.initiative),
        Rule(Round, timers.next_round),
        Rule(TimePasses, timers.time_passes),
    ),
    settle=timers.settle,
    instead={"berserk": "/frenzy", "terror": "/pool"},
    states={"stuck": STUCK, "dead": field_state("Dead", "dead"), **frenzy.STATES},
    forecasts=FORECASTS,
    house_rules=(SPECIALTY, ONES, INITIATIVE, DEFENCE, CLAWS),
    content=(replace(CARDS, check=check_card),),
    figures=(blows.SOAK, blows.ARMOUR),
    read_roll=pool_in_roll(commands.Pool),
    read_foreign=read_actor,
    foreign_file="a Foundry WoD20 actor",
    for_extras=ForExtras("dice pool", ("5", "5 aggravated"), ("fire", "position")),
    example_call="perception + alertness",
    example_sheet="Name: Mara\nHomid Ahroun\nStr 3, Dex 4 (Lithe), Sta 3\nBrawl ●●●○○, Rage 5",
    may_ask=(
        *("auspice", "breed", "kind"),
        *("tribe", "rank", "rage", "gnosis", "willpower", "brawl", "melee", "kailindo"),
        *("strength", "dexterity", "stamina", "wits", "dodge", "primal_urge"),
        *("athletics", "firearms", "health_levels"),
    ),
    moves=moves,
    last_resort=health.STAY_ACTIVE,
    way_up=lambda sheet: "a GM's /gm state" if sheet.dead else "/heal",
    orders=(DODGE, Order("block", "Block"), *FRENZY_ORDERS, frenzy.HALT_ORDER),
    first_roll=commands.Rage(),
    prices=ApocalypsePrices(),
    creation=CREATION,
    dialect=DIALECT,
    topics=TOPICS,
    under_moon=frenzy.under_moon,
)

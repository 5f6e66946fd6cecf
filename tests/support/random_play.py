"""Seeded nonsense: any action, with likely and unlikely options."""

from annotated_types import Ge, Le

from bot.rules.base.fields import Choices, marker_of, type_of, typed_fields
from bot.rules.catalog import RULEBOOK
from bot.rules.common.editing import Edit
from bot.rules.common.states import SetState
from bot.rules.sheets.powers import Power
from bot.rules.systems.apocalypse.cards.spreadsheet import built_in
from tests.support.characters import OPTIONS
from tests.support.commands import Typed

EVERY_COMMAND = [each for versions in RULEBOOK.commands().values() for each in versions]
TEXTS = {"damage": ["3", "2d6", "x"], "dice": ["3d6!", "7d10>=6", "d"], "outburst": ["smash"]}
AIMED = ("attack", "card", "use", "challenge")
POWERS = (
    Power(name="Howl", cost="1 willpower", effect="+2 strength, +1 soak"),
    Power(name="Fog", pool="wits + brawl", effect="-1 dice, -1 damage", lasts="3 rounds"),
    Power(name="Touch", cost="1 willpower", effect="heal 2"),
    Power(name="Sap", effect="-1 strength, lose 1 rage, you regain 1 willpower", lasts="1 round"),
    Power(name="Rally", effect="+1 dice all, +1 health level", lasts="next roll", targets="pack"),
    Power(
        name="Glare",
        pool="wits + 3",
        difficulty="target's stamina + 2",
        resist="stamina",
        effect="cannot attack, 1 aggravated",
        lasts="1 round per success",
        limit="once a scene per target",
    ),
    Power(name="Grudge", effect="+1 dice all against the wyrm", lasts="always", kind="merit"),
    Power(name="Razor Claws"),
    Power(name="Mother's Touch"),
)
# Games that roll no pools have tests, and effects with only a name.
TESTED_POWERS = (
    Power(name="Howl", cost="2 mp", lasts="scene"),
    Power(name="Fog", cost="1 luck", pool="1d20 <= sailing + 8", lasts="3 rounds"),
    Power(name="Touch", cost="1 magic point", effect="heal 2"),
)
OWN = {"own_traits": {"Sailing": 2}, "own_pools": {"Magic Points": 12, "Luck": 3}}
TESTS = {
    "bluemountain": ("sailing + 60", "1 rage"),
    "larp": ("mental + sailing vs 3", "1 gnosis"),
    "heroes": ("iq + sailing", "1 en"),
    "dragonwarriors": ("intelligence", "1 hp"),
}
HAND = ("Kneecapper", "Disembowelment")
TEXTS |= dict.fromkeys(
    ("size", "resist", "pool"), ("5", "dex+brawl", "wits + per-1", "s", "gnosis")
)
TEXTS |= {
    "weapon": [
        "spear",
        "bite",
        "rifle",
        "tackle",
        "jaw lock",
        "taunt",
        "disarm",
        "klaive",
        "hamstring",
        *("smg", "hold", "sweep", "break free", "stand up", "aim", "reload"),
    ],
    "cost": ["1 rage", "1 gnosis + 1 willpower", "1 willpower", "1 rage check"],
    "effect": ["+2 strength", "-1 dice", "heal 1", "ignore wounds, +1 soak", "+2 damage claws"],
    "difficulty": ["6", "target's willpower", "ask"],
    "limit": ["once a scene"],
    "ability": ["sailing", "primal urge", "nonsense"],
    "lasts": ["2 rounds", "combat"],
}


def any_action(random, sheet):
    system = RULEBOOK.system_of(sheet)
    if random.random() < 0.08:
        state = random.choice([*system.every_state, "down"])
        return SetState(
            **{random.choice(["impose", "clear"]): state}, rounds=random.choice([None, 2])
        )
    if random.random() < 0.08:
        value = random.choice(["0", "1", "+1", "-1", "-9", "=-4", "12", "none", "lupus"])
        return Edit(field=random.choice([*sheet.editable()]), value=value, confirmed=True)
    kind = random.choice(system.commands if random.random() < 0.95 else EVERY_COMMAND).action
    options = {}
    for name, field in typed_fields(kind).items():
        likely = 0.9 if name in ("use", "name", "difficulty", "cost") else 0.3
        if name == "shared":  # That changes a server's setting, and is no one's action.
            continue
        if field.is_required() or random.random() < likely:
            options[name] = _value(random, sheet, name, field, kind.command)
    return Typed(kind.command, options)


def _value(random, sheet, name, field, command):
    if name == "pool" and command in ("power spend", "power regain"):
        return random.choice(["mp", "luck", "nonsense"])
    if name == "name" and command != "card":
        return random.choice(["Sword", "Kevlar", "Rifle"] if "gear" in command else ["Howl", "Fog"])
    if type_of(field) is bool:
        return True
    if type_of(field) is int:
        low, high = marker_of(field, Ge).ge, marker_of(field, Le).le
        return random.choice([low, high, *[max(low, min(high, random.randint(0, 6)))] * 8])
    if choices := marker_of(field, Choices):
        return random.choice([*choices.values])
    if name in ("name", "card"):
        hand = [card.name for card in getattr(sheet, "hand", ())]
        return random.choice([*hand * 60, *built_in()])
    return random.choice(TEXTS.get(name, ["spear", "nonsense"]))


def equipped(system):
    """A new sheet with some powers and cards, if its system has those."""
    model = RULEBOOK.playable[system].sheet
    powers = (*POWERS, Power(name="Charm", cost="2 mp", lasts="2 rounds"))
    if system in TESTS:
        pool, cost = TESTS[system]
        powers = (*TESTED_POWERS, Power(name="Charm", cost=cost, pool=pool, lasts="2 rounds"))
    has = OWN | {"powers": powers, "hand": [{"name": name, "ability": "brawl"} for name in HAND]}
    return model.new(OPTIONS[system] | {k: v for k, v in has.items() if k in model.model_fields})


def likely_command(random, sheet):
    """One of the things that a fight is mostly made of."""
    commands = [
        *[("attack", {})] * 3,
        ("attack", {"weapon": random.choice(["taunt", "hold", "tackle"])}),
        ("attack", {"weapon": random.choice(["break free", "stand up"])}),
        *([("attack", {"split": 2})] if sheet.system == "apocalypse" else []),
        *[("use", {"name": power.name}) for power in POWERS],
        ("use", {"name": "Charm"}),
        ("card", {"name": random.choice(HAND)}),
        *[(name, {"amount": random.randint(1, 3)}) for name in ("wound", "heal")],
        *[(name, {}) for name in ("rage", "frenzy", "berserk", "control", "challenge", "dodge")],
        ("gnosis", {"use": "sidestep", "difficulty": 5, "pack": random.random() < 0.5}),
        ("shift", {"form": random.choice(["crinos", "homid"])}),
    ]
    known = RULEBOOK.system_of(sheet).command_named
    return random.choice([("pool", {"size": "4"}), *(c for c in commands if c[0] in known)])

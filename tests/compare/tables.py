"""What sessions are made from.

In a table of options, a range or a list gives a value at random, and OFFERED gives one that the
old side suggests. A name that ends in "?" is given only now and then.
"""

OFFERED, FOE = "<offered>", "<foe>"
NAMES = ("Mara", "Jax", "Dancer", "Oak", "Winter")
EXTRAS = ("Fomor", "Thug", "Guard")
# A session's main system goes by its seed. The two with the most rules come up twice.
SYSTEMS = (
    *("apocalypse", "werewolf5", "bluemountain", "larp", "heroes", "dragonwarriors"),
    *("apocalypse", "werewolf5"),
)
YES, DOTS, FEW = [True], range(2, 5), range(1, 4)
MODIFIER, DIFFICULTY = [-2, -1, 1, 2], range(4, 9)
MOON_BORN = {"auspice": ["ragabash", "theurge", "philodox", "galliard", "ahroun"]}
BORN = MOON_BORN | {"breed": ["homid", "metis", "lupus"]}
BODY = dict.fromkeys(
    ("strength", "dexterity", "stamina", "wits", "brawl", "melee", "athletics", "firearms"), DOTS
)

SHEETS = {
    "apocalypse": BORN
    | BODY
    | {"rage": range(4, 9), "gnosis": DOTS, "willpower": range(4, 9), "primal_urge": FEW}
    | {"dodge?": DOTS, "kailindo?": FEW, "rank?": FEW},
    "werewolf5": MOON_BORN
    | BODY
    | {"rage": DOTS, "composure": DOTS, "resolve": DOTS, "glory": FEW, "awareness": FEW},
    "bluemountain": BORN
    | {"willpower": range(10, 22), "primal_urge": range(1, 7), "hp": range(15, 30), "tmr?": DOTS},
    "larp": BORN
    | dict.fromkeys(("physical", "social", "mental"), range(4, 9))
    | {"rage": DOTS, "gnosis": DOTS, "willpower": DOTS, "primal_urge": FEW},
    "heroes": dict.fromkeys(("st", "dx", "iq"), range(9, 15))
    | {"en": range(4, 12), "ar?": FEW, "damage?": ["2d6", "1d6+2"]},
    "dragonwarriors": {"rank": range(4, 11), "intelligence": range(6, 16), "hp": range(14, 28)}
    | {"attack": range(15, 23), "defence": range(7, 15), "reflexes": range(8, 16)}
    | {"armour?": ["2", "3"], "shield?": YES, "weapon?": ["d8/4", "spear"]},
}

STAT_BLOCKS = {
    "apocalypse": """Name: {name}
Breed: Homid   Auspice: Ahroun   Tribe: Get of Fenris
Str 3 (5/7/6/4), Dexterity: 4 (Lithe), Sta 3, Perception 3, Wits 3
Alertness 2, Athletics 3, Brawl 4 (Claws), Primal-Urge 2, Firearms 2, Melee 3, Sailing 2
Rage 7, Gnosis 4, Willpower 5/6, Glory 2, Rank 1
Gift: Iron Skin | cost: 1 rage | effect: +2 soak | lasts: combat
Gear: Klaive, Kevlar""",
    "werewolf5": """Name: {name}
Auspice: Galliard   Tribe: Galestalker
Strength 3, Dexterity 3, Stamina 4, Composure 3, Resolve 3, Wits 3
Athletics 2, Brawl 3 (Claws), Melee 2, Awareness 2, Rage 3, Glory 2
Gift: Razor Claws | cost: 1 rage check | effect: +2 damage brawl | lasts: combat""",
}

EXTRA_FIGURES = {
    "heroes": {"attack": range(9, 14), "damage": ["1d6", "2d6+1"], "armour?": FEW},
    "dragonwarriors": {"attack": range(13, 20), "damage": ["d8/4", "d6/3"], "defence": range(4, 9)}
    | {"armour?": FEW, "reflexes?": range(6, 16)},
    "any other": {"attack": range(4, 8), "damage": ["3", "5", "4 aggravated"], "soak?": FEW}
    | {"armour?": FEW, "defence?": DOTS, "initiative?": range(3, 8)},
}

POOLS = ["dex + brawl", "wits+athletics-1", "strength", "6", "stamina + melee"]
DICE = ["3d6+2", "4d6kh3", "1d20 adv", "5d10 t8 f1", "3d6!", "d100<=45", "2d6, 1d8", "4d6r2 luck"]
EFFECTS = ["+2 strength", "-1 dice", "+1 dice brawl", "heal 1", "+2 damage", "+1 soak"]
EFFECTS += ["ignore wounds", "+3 initiative", "-1 difficulty"]
COSTS = {
    "apocalypse": ["1 rage", "1 gnosis", "1 gnosis + 1 willpower"],
    "werewolf5": ["1 rage check", "1 willpower"],
}
POWER = {"name": ["Howl", "Fog", "Fury"], "effect": EFFECTS, "kind?": OFFERED}
POWER |= {"pool?": POOLS, "lasts?": ["2 rounds", "combat", "hour"]}

_ATTACK = {"target": FOE, "modifier?": MODIFIER}
_HEALTH = [(2, "wound", {"amount": FEW}), (1, "heal", {"amount": FEW})]
_GAROU = [
    (5, "rage", {"trigger": OFFERED}),
    (3, "shift", {"form": OFFERED}),
    (3, "burnrage", {"use": OFFERED}),
    (1, "control", {"goal?": OFFERED}),
    (1, "frenzy", {}),
]
_WILLPOWER = (2, "willpower", {"use": OFFERED})
_GNOSIS = (2, "gnosis", {"use": OFFERED, "difficulty": DIFFICULTY})
_TABLETOP = [
    *_GAROU,
    _WILLPOWER,
    (12, "attack", _ATTACK | {"specialty?": YES}),
    (10, "attack", _ATTACK | {"weapon": OFFERED}),
    (4, "use", {"name": OFFERED, "target?": FOE}),
    (2, "pool", {"size": POOLS, "difficulty?": DOTS, "specialty?": YES, "against?": FOE}),
    (1, "pool", {"size": POOLS, "willpower?": YES, "goal?": range(4, 9)}),
    (1, "roll", {"dice": ["dex+brawl", "wits+athletics"]}),
    (1, "dodge", {"how?": OFFERED}),
    (1, "wound", {"amount": FEW, "kind": OFFERED, "silver?": YES}),
    (1, "heal", {"amount": FEW}),
    (1, "gear add", {"name": OFFERED}),
    (0.3, "gear remove", {"name": OFFERED}),
    (0.2, "power remove", {"name": OFFERED}),
]

# Each move is a weight, a command and its options.
MOVES = {
    "apocalypse": [
        *_TABLETOP,
        _GNOSIS,
        (10, "card", {"name": OFFERED, "target": FOE, "weapon?": OFFERED}),
        (1, "card", {"target": FOE}),
        (4, "attack", _ATTACK | {"extra?": YES, "willpower?": YES}),
        (1, "shift", {"form": OFFERED, "pay": OFFERED}),
        (0.2, "hand remove", {"card": OFFERED}),
    ],
    "werewolf5": [*_TABLETOP, (1, "attack", _ATTACK | {"split": [2]})],
    "bluemountain": [
        *_GAROU,
        *_HEALTH,
        (4, "rage", {"trigger": OFFERED, "also?": OFFERED, "modifier?": [-20, -10, 10]}),
        (3, "attack", {"target?": FOE}),
        (1, "wound", {"amount": FEW, "silver": YES}),
    ],
    "larp": [
        *_GAROU,
        *_HEALTH,
        _WILLPOWER,
        _GNOSIS,
        (8, "challenge", {"target": FOE, "traits?": OFFERED}),
    ],
    "heroes": [
        *_HEALTH,
        (12, "attack", _ATTACK),
        (3, "berserk", {}),
        (1, "control", {}),
        (1, "dodge", {}),
        (1, "roll", {"dice": ["3d6 <= dx", "4d6 <= iq"]}),
    ],
    "dragonwarriors": [
        *_HEALTH,
        (12, "attack", _ATTACK | {"weapon?": OFFERED}),
        (3, "berserk", {}),
        (2, "berserk", {"trade": FEW}),
        (1, "berserk", {"aggressive": [1, 2]}),
        (1, "control", {}),
        (2, "dodge", {"against": FOE, "defence?": DOTS}),
        (1, "terror", {"rank": FEW, "ranked?": YES}),
    ],
}

ORDERS = {
    "apocalypse": {"defence": OFFERED, "frenzy": OFFERED},
    "werewolf5": {"defence": OFFERED, "frenzy": ["ask", "berserk", "halt"]},
    "bluemountain": {"frenzy": ["ask", "berserk", "fox"]},
    "heroes": {"defence": ["ask", "dodge", "take"]},
}

# Each is a pattern in the old side's refusal, and the command that answers it.
REMEDIES = [
    (r"^(?P<character>\w+) is dead", "gm state", {"clear": "dead"}),
    (r"^(?P<character>\w+) is marked down", "combat down", {"down": False}),
    (r"^(?P<character>\w+) is .*cannot act", "heal", {"amount": 20}),
    (r"^(?P<character>\w+) has (?!used).*\bRage\b", "sheet set", {"field": "rage", "value": "+2"}),
    (r"next round\.|Everyone has had|this round", "round", {}),
    (r"There is no combat", "combat start", {}),
]

FIELDS = {
    "apocalypse": ["rage", "willpower", "gnosis", "strength", "rage_max", "occult"],
    "werewolf5": ["rage", "strength", "resolve", "harano", "occult"],
    "bluemountain": ["rage", "willpower", "hp", "primal_urge"],
    "larp": ["rage", "willpower", "gnosis", "physical"],
    "heroes": ["st", "dx", "en", "ar"],
    "dragonwarriors": ["hp", "attack", "defence"],
}

# These are for a character of any system, and are neither secret nor given a note.
ASIDES = [
    (2, "odds", {"modifier?": MODIFIER}),
    (2, "odds", {"of": OFFERED}),
    (1.5, "odds", {"of": ["attack"], "target": FOE}),
    (1, "odds", {"size": ["5", "8"], "difficulty?": DOTS}),
    (4, "sheet show", {}),
    (2, "log", {}),
    (1, "moon", {}),
    (2, "roll", {"dice": DICE}),
]
RULINGS = [
    (3, "gm time", {"passed": OFFERED}),
    (1, "gm moon", {"phase": OFFERED}),
    (2, "gm call", {"pool": POOLS, "difficulty?": DOTS, "blind?": YES}),
    (2, "gm award", {"xp": FEW, "glory?": FEW, "reason?": ["Well played"]}),
    (2, "log", {"view?": OFFERED}),
    (1, "sheet list", {}),
    (0.5, "help", {"topic?": OFFERED}),
    (0.5, "gm cards add", {"name": ["Moonfall"], "ability": ["brawl"], "rage": FEW, "damage": FEW}),
]
# Plain text is left out, because then nothing tells a private view from a refusal.
HOUSE_RULES = {
    "open_ended": ["on", "off"],
    "specialty": ["double", "reroll"],
    "ones": ["actions", "always", "never"],
    "steps": ["auto", "press"],
    "initiative": ["each_round", "once"],
    "berserk": ["basic", "advanced", "iq"],
    "player_faces": ["off", "on"],
    "audit_channel": ["off", "here"],
}

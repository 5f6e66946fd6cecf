"""These are the demo's characters, as stat blocks. Each member's last is their active one."""

MARA = """Name: Mara
Breed: Homid   Auspice: Ahroun   Tribe: Get of Fenris
Strength 4, Dexterity 3, Stamina 3, Charisma 2, Manipulation 2, Appearance 2
Perception 3, Intelligence 2, Wits 3
Alertness 2, Athletics 3, Brawl 3 (Claws), Intimidation 3, Primal-Urge 2, Melee 2, Survival 2
Pure Breed 2, Rage 5, Gnosis 2, Willpower 5, Glory 2, Honor 1
Pack: Ash Runners
Gifts: Razor Claws, Falling Touch, Master of Fire
Gear: Klaive"""
JAX = """Name: Jax
Breed: Lupus   Auspice: Philodox   Tribe: Bone Gnawers
Strength 2, Dexterity 4, Stamina 3, Charisma 3, Manipulation 3, Appearance 2
Perception 4, Intelligence 2, Wits 3
Alertness 3, Athletics 2, Brawl 3, Empathy 2, Primal-Urge 3, Stealth 3, Medicine 2, Occult 2
Totem 2, Rage 4, Gnosis 5, Willpower 4, Honor 3
Pack: Ash Runners
Gifts: Resist Pain, Scent of the True Form, Heightened Senses"""
KAI = """Name: Kai
System: werewolf5
Auspice: Galliard   Tribe: Galestalker
Strength 3, Dexterity 3, Stamina 2, Charisma 4, Manipulation 1, Composure 2
Intelligence 2, Wits 3, Resolve 2
Athletics 2, Brawl 3, Survival 2, Performance 3, Intimidation 2, Awareness 2
Rage 3, Glory 2, Honor 1
Gift: Keen Edge | cost: 1 rage check | effect: +2 damage brawl | lasts: combat"""
LONG_SCAR = """Name: Long Scar
System: bluemountain
Auspice: Ahroun
Willpower 20, Primal Urge 5, TMR 14, HP 24"""
MOTH = """Name: Moth
System: larp
Auspice: Galliard   Breed: Lupus
Primal Urge 2, Physical 7, Social 5, Mental 3"""
ULFA = """Name: Ulfa
System: dragonwarriors
Rank 8, Intelligence 9, ATTACK 21, DEFENCE 14, HP 18, AF 3, Battleaxe (d8, 6)"""
HROLF = """Name: Hrolf
System: heroes
ST 12, DX 12, IQ 9, EN 4, AR 2, Move 6, Broadsword 2d6"""

CAST = {"Ana": (KAI, HROLF, LONG_SCAR, MARA), "Ben": (MOTH, ULFA, JAX)}
HANDS = {"Mara": ("Eyes Gouged", "Body Blow", "Kneecapper"), "Jax": ("Bite", "Swipe")}

"""These whole characters spend every point, as worked by hand from the rules."""

# Attributes 7/3/5, Abilities 13/9/5. Freebies: Brawl's fourth dot 2, a sixth Background 1,
# Gnosis 4, Willpower 3 and Merits 4 + 3, which is 15 and 2 for Short Fuse.
MARA = """Name: Mara
Breed: homid
Auspice: ahroun
Tribe: Get of Fenris
Strength 4, Dexterity 3, Stamina 3, Charisma 2, Manipulation 2, Appearance 2
Perception 3, Intelligence 2, Wits 3
Alertness 2, Athletics 3, Brawl 4, Intimidation 3, Primal Urge 2
Melee 3, Stealth 2, Survival 2, Drive 1, Firearms 1
Enigmas 1, Medicine 1, Occult 2, Rituals 1
Allies 2, Pure Breed 2, Totem 2
Rage 5, Gnosis 3, Willpower 6, Glory 2, Honor 1
Gifts: Master of Fire, Razor Claws, Resist Pain
Merits: Huge Size, Lucky
Flaws: Short Fuse
"""
# Attributes 6/3/7, so one dot is bought for 5. Abilities 9/5/13, and Drive is bought for 2.
# A fourth Gift is 7 and Willpower 1, which makes 15.
MOTH = """Name: Moth
Breed: lupus
Auspice: theurge
Tribe: Bone Gnawers
Strength 2, Dexterity 4, Stamina 3, Charisma 2, Manipulation 2, Appearance 2
Perception 4, Intelligence 3, Wits 3
Alertness 3, Brawl 2, Empathy 1, Primal Urge 3
Stealth 2, Survival 3, Drive 1
Enigmas 3, Investigation 1, Medicine 3, Occult 3, Rituals 3
Rites 3, Totem 2
Rage 2, Gnosis 5, Willpower 5, Wisdom 3
Gifts: Sense Prey, Spirit Speech, Cooking, Mother's Touch
Rites: Rite of Cleansing, Rite of Summoning
"""
# The Skills are Balanced: three at 3, five at 2 and seven at 1.
JUNO = """Name: Juno
Auspice: ahroun
Tribe: Black Furies
Strength 4, Dexterity 3, Stamina 3, Charisma 2, Manipulation 1, Composure 2
Intelligence 2, Wits 3, Resolve 2
Brawl 3 (Claws), Athletics 3, Intimidation 3
Melee 2, Survival 2, Awareness 2, Stealth 2, Leadership 2
Craft 1 (Engines), Drive 1, Firearms 1, Insight 1, Streetwise 1, Medicine 1, Occult 1
Glory 2, Honor 1
Touchstones: Ida, her sister; Tom, who runs the garage
Gifts: Raging Strike, Razor Claws, Halt the Coward's Flight
Rites: Rite of Rage
Advantages: Mentor 2, Resources 2, Contacts 3
Flaws: Enemy 2
"""

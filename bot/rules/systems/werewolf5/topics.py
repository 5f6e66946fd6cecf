"""`/help` gives the 5th edition's rules in brief from these topics."""

TOPICS = {
    "Dice pools": (
        "Name the traits: /pool dex + brawl, or /roll wits+awareness diff 3. Each 6 or more is a "
        "success, each pair of 10s adds 2 and makes a win critical, and difficulty is the "
        "successes needed. A specialty adds a die. Your Rage replaces that many dice. Two Rage "
        "dice on 1 or 2 are a Brutal outcome: a failure, or 4 more successes if the aim is harm."
    ),
    "Resisted rolls": (
        "Name someone in the against option, and they resist with the same pool, or with the one "
        "in the resist option. The side with more successes wins, and a tie goes to you."
    ),
    "Creation": (
        "Press Spend the points after /sheet new to place Attributes, Skills, Advantages, Renown, "
        "Gifts and a Rite. /sheet check says what is over or unspent."
    ),
    "Rerolls": (
        "1 Willpower buys one reroll of up to three dice: press once to reroll your failures, or "
        "choose the dice. Rage dice stay Rage dice, and Brutal ones cannot be rerolled. There is "
        "no reroll in frenzy, on a Rage check, or on a test of Willpower, Harano or Hauglosk."
    ),
    "Rage": (
        "It runs from 0 to 5. A Rage check is one die, and 1 to 5 loses a point: checks pay for "
        "shifts, Gifts and regeneration. You gain a point from the night's first howl at the moon, "
        "a fight's first wound or a provocation, and each point past 5 becomes Superficial "
        "Willpower damage. At 0 you have lost the wolf, until you howl."
    ),
    "Forms": (
        "A shift to Glabro or Hispo takes 1 Rage check and gives 2 Physical dice; Crinos takes 2, "
        "and gives 4 dice and 4 Health. Homid and Lupus are free. To keep a form into a new scene, "
        "check again. The upkeep of Crinos is 1 Willpower each turn, or frenzy, unless you killed "
        "last turn. Leaving it drops Rage to 1."
    ),
    "Frenzy": (
        "Test undamaged Willpower at 2, or 3 in Crinos. In frenzy Rage is 5 and you are in Crinos, "
        "with no defence, Gift or reroll. It picks those who attack you, then those who run, then "
        "bystanders. Once no enemy stands, leaving takes a Willpower test at 2, and you then lose "
        "the wolf."
    ),
    "Attacks": (
        "Both sides roll, and the winner deals the margin plus the weapon's damage: claw 3, bite "
        "1, punch 0. A dodge is Dexterity and Athletics, and deals nothing, but whoever fights "
        "back can wound. A tie hits with a margin of 1. Each further attacker costs the defender a "
        "die. Then keep your dice, or reroll. A grapple's first win leaves them held: they cannot "
        "attack or defend until they break free, with Strength and Brawl against whoever holds on. "
        "Someone knocked down fights with 2 fewer dice until they stand up. Each point "
        "of armour turns 1 Aggravated to Superficial."
    ),
    "Health and Willpower": (
        "Health is Stamina + 3, and Willpower is Composure + Resolve. Superficial Health damage is "
        "halved, but Willpower that is spent is not. A full track leaves you Impaired, which costs "
        "2 dice, and more damage turns it Aggravated. With Health all Aggravated you are "
        "Incapacitated, and fire or silver then leaves you dead. Regeneration, once a turn, is 1 "
        "Rage check for 1 Superficial (2 in Crinos), or 2 checks for 1 Aggravated; only war forms "
        "regenerate."
    ),
    "Harano and Hauglosk": (
        "Test either with /control's goal option: roll a die for each filled box on both tracks, "
        "at difficulty 2. A failure fills a box. Harano follows a grave setback or danger to a "
        "Touchstone, and Hauglosk a broken Tenet. Once a session a box of Harano buys Rage 5 "
        "(/rage), and a box of Hauglosk all your Willpower (/willpower). A full track ends the "
        "character's story."
    ),
    "Renown and experience": (
        "Glory, Honor and Wisdom are rolled in Gifts, and their total says which you can learn. "
        "/sheet set disgrace lowers one by 1. XP buys an Attribute or Renown for 5 times the new "
        "rating, a Skill for 3 times, an Advantage for 3 a dot, a Gift for twice your new number "
        "of Gifts, and a rite for 5."
    ),
    "People who are not Garou": (
        "A sheet's kind can be human, kin, fomor, animal or spirit. They have no Rage, forms or "
        "Renown. Blades, guns and claws are Aggravated to them, and silver is ordinary. An NPC "
        "with standard pools rolls Physical, Social or Mental in place of Attributes, or a "
        "Skill's exceptional pool if that is larger. A spirit rolls its Power for everything."
    ),
    "Powers": (
        "/power add keeps a Gift, rite, fetish or saved roll, with a cost in rage checks or "
        "Willpower. /use pays, rolls and applies it. If it harms another player's character, they "
        "accept or refuse it. Each helper in a rite adds a Rage die, and a trained one an ordinary "
        "die too. /gear add keeps a weapon or armour."
    ),
}

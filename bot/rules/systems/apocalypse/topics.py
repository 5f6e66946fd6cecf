"""`/help` gives the Apocalypse's rules in brief from these topics."""

TOPICS = {
    "Dice pools": (
        "Name the traits: /pool dex + brawl, or /roll per+alertness. Each d10 at or over the "
        "difficulty succeeds, and each 1 cancels a success. A 1 with no successful die is a "
        "botch. 1 Willpower buys a success that nothing cancels. With a specialty, this table's "
        "rule for 10s is: {specialty}. Form, wounds, effects and an untrained Skill apply "
        "themselves, and each point of Rage over Willpower takes a die off social rolls."
    ),
    "Resisted and extended rolls": (
        "Name someone in the against option, and they resist with the same pool, or with the one "
        "in the resist option. The margin decides. If you give a goal, successes add up each time "
        "you roll again, and a botch loses them."
    ),
    "Frenzy": (
        "Roll the higher of permanent and current Rage, at a difficulty from 8 under a new moon "
        "down to 4 under a full one. It is 1 less under your auspice or in Crinos, 1 more at Rank "
        "3 and 2 more from Rank 4. Four successes is a frenzy (five at Rank 5, six at Rank 6), "
        "which 1 Willpower halts at the cost of the turn. Six is the Thrall of the Wyrm, which "
        "Willpower cannot halt. To leave a frenzy, /control rolls Willpower against your own Rage."
    ),
    "Berserk and Fox": (
        "A Berserk frenzy takes Crinos or Hispo and attacks whatever is in reach, but packmates "
        "only if permanent Rage is over Gnosis. A Fox frenzy takes Lupus and flees. In either you "
        "are ignoring wounds, and can use no Gift, fetish or sidestep. Halting one loses the turn."
    ),
    "Forms": (
        "Homid, Glabro, Crinos, Hispo and Lupus. A change of form is free to your breed's, and "
        "otherwise takes 1 Rage, or Stamina and Primal Urge with a success for each step. With no "
        "Rage and no Willpower you have lost the wolf, until Willpower returns."
    ),
    "Gnosis": (
        "Stepping sideways through the Gauntlet, and waking a fetish, are Gnosis rolls or 1 "
        "Gnosis spent. A botched sidestep leaves you stuck. Rage and Gnosis never share a round. "
        "Meditation rolls Wits and Enigmas at 8, once a day, for a point a success and an hour a "
        "point. It is 1 harder for each earlier day that week."
    ),
    "Renown and Rank": (
        "/gm award gives temporary Renown unless you add permanent, and a loss beyond it breaks a "
        "permanent point into ten. At ten a GM can press Rite of Accomplishment, and Grant Rank "
        "once you have enough."
    ),
    "Creation and freebies": (
        "A new Garou places 7/5/3 dots in Attributes, 13/9/5 in Abilities and 5 in Backgrounds, "
        "takes three Gifts, and spends 15 freebies. Press Spend the points after /sheet new. "
        "/sheet check says what is over or unspent."
    ),
    "Health": (
        "Bruised costs no dice, Hurt and Injured 1, Wounded and Mauled 2, and Crippled 5; then you "
        "are Incapacitated. Once a scene you can then roll Rage for remaining active: you stay up, "
        "but in frenzy and with a scar. More damage than Stamina in a round leaves you stunned for "
        "a turn, and 1 Rage will shake that off. Outside a Homid's or Lupus's breed form, "
        "regeneration heals a level a round. In a combat, that takes a Stamina roll at difficulty "
        "8. A spirit is weakened as it loses Essence."
    ),
    "Rest and healing": (
        "A night gives 1 Willpower. A Garou heals all bashing and lethal damage, and 1 aggravated "
        "a day. Humans take from 1 to 150 days a level. No one rests while in a combat, and a GM "
        "marks the slain as dead with /gm state."
    ),
    "Attacks": (
        "Dexterity and ability hit at the weapon's difficulty. A dodge (at 5, or 9 against guns), "
        "a block or a parry cancels successes. Strength, the weapon and each success past the "
        "first make the damage pool; a gun adds no Strength. Stamina and armour soak, but a Homid "
        "or Lupus in breed form cannot soak aggravated damage, and in any other form cannot soak "
        "silver. Initiative is d10, Dexterity and Wits, less wounds; here it is rolled: "
        "{initiative}."
    ),
    "Actions": (
        "In a combat you have one action a round, and each Rage buys another. A dodge, block or "
        "parry takes one, and each further defence that round loses a die; here, a defence is: "
        "{defence}. Someone in frenzy, or stunned, makes none. You can split your first action "
        "into shares of its smallest pool, and use a share to attack or for defending."
    ),
    "Conditions": (
        "Someone held or pinned cannot attack or defend until they break free: Strength and Brawl, "
        "against whoever holds on. Attacks on someone pinned, stunned or knocked down are at 2 "
        "less difficulty. To stand up, roll Dexterity and Athletics at 4. Someone blinded has no "
        "defence, and 2 more difficulty. Someone disarmed cannot use a weapon until the next round "
        "ends, and someone lamed cannot tackle or leap."
    ),
    "Guns": (
        "An automatic gun can fire a burst, for 3 more dice at 1 more difficulty, or full auto, "
        "for 10 more dice at 2 more. Full auto empties it until you reload. Each action spent to "
        "aim adds a die, up to your Perception. Any attack from the flank is at 1 less "
        "difficulty, and from the rear 2 less."
    ),
    "Manoeuvres": (
        "Name a manoeuvre in /attack's weapon option. A claw, bite, punch, kick, grapple or "
        "leaping rake does damage. A hold leaves its target held, a sweep knocked down, and a "
        "hamstring lamed. A tackle takes both down unless they make a Dexterity and Athletics roll "
        "for staying up. Disarm must beat their Strength. In a jaw lock both roll Strength and "
        "Athletics, one for pinning and one for breaking free. A taunt costs a die for each two "
        "successes. A spirit can only strike."
    ),
    "Everyone else": (
        "A sheet's kind makes it something other than a Garou, with no forms or regeneration. A "
        "human or kinfolk soaks only bashing damage, an animal lethal too, and a fomor any. A "
        "spirit attacks and soaks with Willpower, deals its Rage, and has Essence for health."
    ),
    "Powers": (
        "/power add keeps a Gift, rite, fetish or saved roll, with any cost, pool, effect and how "
        "long it lasts. /use then pays, rolls and applies it, and later rolls count it. A helpful "
        "effect lands at once. If it harms another player's character, they accept or refuse it. "
        "/gear add keeps a weapon or armour."
    ),
    "Combat cards": (
        "Your hand has one card for each dot of Brawl, Melee or Kailindo. Playing one burns its "
        "Rage less your dots, at least 1, and is your only offensive action that round. Its "
        "damage needs no roll and cannot be soaked, but a dodge with successes equal to its Rage "
        "avoids it. A card over your auspice's base Rage works once a combat, and none works in "
        "frenzy."
    ),
}

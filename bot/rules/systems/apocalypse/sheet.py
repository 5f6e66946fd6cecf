"""A tabletop Garou's sheet."""

from typing import Annotated

from pydantic import AfterValidator, Field

from bot.rules.cards.card import Ability, Lasts
from bot.rules.garou.nature import Form, Kind
from bot.rules.garou.pools import Garou
from bot.rules.model import Frozen, Rounds, Tally, Word, figure
from bot.rules.words import NAME_LIMIT, holding, signed, tidy

MOST_RAGE = 10
MOST_DAMAGE = 9_999
MOST_EFFECTS = 30
# By levels of damage taken, from none to the last before Incapacitated.
HEALTH = (
    ("Unhurt", 0),
    ("Bruised", 0),
    ("Hurt", -1),
    ("Injured", -1),
    ("Wounded", -2),
    ("Mauled", -2),
    ("Crippled", -5),
)
# Strength, Dexterity and Stamina.
FORM_BONUS = {
    Form.HOMID: (0, 0, 0),
    Form.GLABRO: (2, 0, 2),
    Form.CRINOS: (4, 1, 3),
    Form.HISPO: (3, 2, 3),
    Form.LUPUS: (1, 2, 2),
}
CardName = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(tidy)]


class Harm(Word):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


class Known(Frozen):
    """A card in hand. Keeping its ability lets a hand outlive the card's removal."""

    name: CardName
    ability: Ability


class Effect(Frozen):
    """Dice gained or lost to a card."""

    card: CardName
    dice: Annotated[int, Field(ge=-20, le=20)]
    lasts: Lasts
    waiting: bool = False  # for the next round to begin
    healed_at: Tally = 0  # the damage total at which its wound is gone


class InFrenzy(Frozen):
    kind: Kind | None = None
    thrall: bool = False


def _dots(about: str, default: int) -> int:
    field: int = figure(about, 0, 10, (0, 6), default=default)
    return field


class Apocalypse(Garou):
    system: str = "apocalypse"
    rage: int = figure("Rage", 0, MOST_RAGE, (0, 10))
    rage_max: int = figure("Permanent Rage", 1, MOST_RAGE, (1, 10))
    gnosis_max: int = figure("Permanent Gnosis", 0, 10, (1, 10))
    willpower_max: int = figure("Permanent Willpower", 1, 10, (1, 10))
    rank: int = figure("Rank", 0, 6, (0, 6), default=1)
    brawl: int = _dots("Brawl", 0)
    melee: int = _dots("Melee", 0)
    kailindo: int = _dots("Kailindo", 0)
    strength: int = _dots("Strength in Homid; 2 if left out", 2)
    dexterity: int = _dots("Dexterity in Homid; 2 if left out", 2)
    stamina: int = _dots("Stamina in Homid; 2 if left out", 2)
    wits: int = _dots("Wits; 2 if left out", 2)
    dodge: int = _dots("Dodge", 0)
    bashing: int = figure("Levels of bashing damage", 0, MOST_DAMAGE, (0, 14), default=0)
    lethal: int = figure("Levels of lethal damage", 0, MOST_DAMAGE, (0, 14), default=0)
    aggravated: int = figure("Levels of aggravated damage", 0, MOST_DAMAGE, (0, 14), default=0)

    frenzy: InFrenzy | None = None
    hand: Annotated[tuple[Known, ...], Field(max_length=30)] = ()
    effects: Annotated[tuple[Effect, ...], Field(max_length=MOST_EFFECTS)] = ()
    played: CardName = ""  # this round's card, for the board
    turn_lost: Rounds = 0

    @property
    def strength_now(self) -> int:
        return self.strength + FORM_BONUS[self.form][0]

    @property
    def dexterity_now(self) -> int:
        return self.dexterity + FORM_BONUS[self.form][1]

    @property
    def stamina_now(self) -> int:
        return self.stamina + FORM_BONUS[self.form][2]

    @property
    def rage_dice(self) -> int:
        return max(self.rage, self.rage_max)

    @property
    def damage(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def standing(self) -> bool:
        return self.damage < len(HEALTH)

    @property
    def wound_penalty(self) -> int:
        if self.frenzy or self.ignoring_wounds:
            return 0
        return HEALTH[min(self.damage, len(HEALTH) - 1)][1]

    def dots(self, ability: Ability) -> int:
        rating: int = getattr(self, ability)
        return rating

    def card_names(self) -> list[str]:
        return [card.name for card in self.hand]

    def states(self) -> list[str]:
        states = super().states()
        if self.frenzy:
            kind = f"{self.frenzy.kind.label} frenzy" if self.frenzy.kind else "in frenzy"
            states.append("Thrall of the Wyrm" if self.frenzy.thrall else kind)
        held = {
            "Incapacitated": not self.standing,
            "loses this turn": self.turn_lost,
            f"played {self.played}": self.played,
        }
        for effect in self.effects:
            when = "this round" if effect.lasts is Lasts.NEXT_ROUND else effect.lasts.value
            when = "next round" if effect.waiting else when.replace("combat", "this combat")
            dice = "die" if abs(effect.dice) == 1 else "dice"
            states.append(f"{signed(effect.dice)} {dice} {when} ({effect.card})")
        return states + holding(held)

    def in_force(self) -> list[str]:
        if not self.damage:
            return []
        harms = ", ".join(f"{n} {harm}" for harm in Harm if (n := getattr(self, harm)))
        if not self.standing:
            return [harms]
        penalty = f" {signed(self.wound_penalty)}" if self.wound_penalty else ""
        return [f"{HEALTH[self.damage][0]}{penalty} ({harms})"]

    def details(self) -> list[str]:
        abilities = ("brawl", "melee", "kailindo", "dodge", "primal_urge")
        return [
            f"{super().details()[0]} · Rank {self.rank}",
            f"In {self.form.label}: Strength {self.strength_now} · Dexterity {self.dexterity_now}"
            f" · Stamina {self.stamina_now} · Wits {self.wits}",
            " · ".join(
                f"{name.replace('_', ' ').title()} {getattr(self, name)}" for name in abilities
            ),
            f"Health: {max(0, len(HEALTH) - self.damage)} of {len(HEALTH)} levels left",
            *([f"Hand: {', '.join(self.card_names())}"] if self.hand else []),
        ]

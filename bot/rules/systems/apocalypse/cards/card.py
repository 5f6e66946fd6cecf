"""A card has a name and a few figures."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, model_validator

from bot.rules.base.errors import Refusal
from bot.rules.base.fields import Suggested, flag_field, number_field, text_field
from bot.rules.base.model import Word
from bot.rules.base.text import NAME_LIMIT, fold, quoted, series, tidy
from bot.rules.engine.content import Item
from bot.rules.systems.apocalypse.cards.notes import LONGEST_TEXT, with_note_read
from bot.rules.systems.apocalypse.cards.riders import Lasts, Rider, riders_in
from bot.rules.systems.garou.nature import Form

FORMS = tuple(Form.labels())
Text = Annotated[str, AfterValidator(tidy)]


class Ability(Word):
    BRAWL = "brawl"
    MELEE = "melee"
    KAILINDO = "kailindo"


class Needs(Word):
    WEAPON = "weapon"
    KLAIVE = "klaive"


def _name(text: str) -> str:
    if not fold(text):
        raise ValueError("a card needs a name.")
    return tidy(text)


def _form(text: str) -> str:
    form = fold(text)
    if form and form.removeprefix("not ") not in FORMS:
        raise ValueError(f"use {series(FORMS)}, or “not” and one of them, not {quoted(text)}.")
    return form


class Card(Item):
    name: Annotated[str, AfterValidator(_name)] = text_field("The card's name", NAME_LIMIT)
    ability: Ability = text_field("The ability that it belongs to", None)
    rage: int = number_field("Its Rage requirement", 1, 99)
    damage: int = number_field("Levels of damage", 0, 99)
    form: Annotated[
        str,
        AfterValidator(_form),
        Suggested({form: form for name in FORMS for form in (name, f"not {name}")}),
    ] = text_field("The form it needs, or “not homid”", default="")
    target_dice: int = number_field("Dice that the target gains or loses", -20, 20, default=0)
    own_dice: int = number_field("Dice that its player gains or loses", -20, 20, default=0)
    effect: Text = text_field(
        "As for a power: blinded, down to 1 die, you cannot defend", LONGEST_TEXT, default=""
    )
    if_dodged: Text = text_field(
        "What happens if it is dodged: you cannot act", LONGEST_TEXT, default=""
    )
    lasts: Lasts | None = text_field("How long its dice and effects last", None, default=None)
    no_dodge: bool = flag_field("It cannot be dodged")
    needs: Needs | None = text_field("What its player must hold", None, default=None)
    shifts_to: Form | None = text_field("The form that its player takes", None, default=None)
    aggravated_against: Form | None = text_field(
        "It is aggravated against a target in this form", None, default=None
    )
    note: Text = text_field("Anything else, shown for the GM", LONGEST_TEXT, default="")

    @model_validator(mode="before")
    @classmethod
    def _read_the_note(cls, given: Any) -> Any:
        return with_note_read(given) if isinstance(given, Mapping) else given

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if (self.target_dice or self.own_dice) and not self.lasts:
            raise ValueError(f"lasts must say how long the dice last: {series(Lasts)}.")
        for column, text in (("effect", self.effect), ("if_dodged", self.if_dodged)):
            try:
                riders = riders_in(text, self.lasts)
            except Refusal as refusal:
                raise ValueError(f"{column}: {refusal.message.removeprefix('effect: ')}") from None
            for words in (each.words for each in riders if each.clause.change and not each.lasts):
                raise ValueError(f"lasts must say how long {quoted(words)} lasts: {series(Lasts)}.")
        return self

    @property
    def dodgeable(self) -> bool:
        return not self.no_dodge

    @property
    def riders(self) -> tuple[Rider, ...]:
        return riders_in(self.effect, self.lasts)

    @property
    def riders_if_dodged(self) -> tuple[Rider, ...]:
        return riders_in(self.if_dodged, self.lasts)

    def allows(self, form: str) -> bool:
        if self.form.startswith("not "):
            return self.form != f"not {form}"
        return self.form in ("", form)

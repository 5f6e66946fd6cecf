"""A card has a name and a few figures."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from bot.rules.base.fields import Suggested, number_field, text_field
from bot.rules.base.model import Word
from bot.rules.base.text import NAME_LIMIT, fold, quoted, series, tidy
from bot.rules.engine.content import Item
from bot.rules.systems.garou.nature import Form

FORMS = tuple(Form.labels())


class Ability(Word):
    BRAWL = "brawl"
    MELEE = "melee"
    KAILINDO = "kailindo"


class Lasts(Word):
    NEXT_ROUND = "next round"
    COMBAT = "combat"
    UNTIL_HEALED = "until healed"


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
    lasts: Lasts | None = text_field("How long those dice last", None, default=None)
    note: Annotated[str, AfterValidator(tidy)] = text_field(
        "Shown for the GM. “Cannot be dodged” is enforced", 200, default=""
    )

    @model_validator(mode="after")
    def _dice_have_an_end(self) -> Self:
        if (self.target_dice or self.own_dice) and not self.lasts:
            raise ValueError(f"lasts must say how long the dice last: {series(Lasts)}.")
        return self

    @property
    def dodgeable(self) -> bool:
        return not re.search(r"can(not|'t| not) be dodged", fold(self.note))

    def allows(self, form: str) -> bool:
        if self.form.startswith("not "):
            return self.form != f"not {form}"
        return self.form in ("", form)

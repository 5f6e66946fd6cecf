"""One card's name and figures."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from bot.rules.model import Frozen, Suggested, Word, number, typed
from bot.rules.words import NAME_LIMIT, fold, quoted, series, tidy

FORMS = ("homid", "glabro", "crinos", "hispo", "lupus")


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


class Card(Frozen):
    """Add a card of your own to this server, or replace one that has the same name."""

    name: Annotated[str, AfterValidator(_name)] = typed("The card's name", NAME_LIMIT)
    ability: Ability = typed("The ability that it belongs to", None)
    rage: int = number("Its Rage requirement", 1, 99)
    damage: int = number("Levels of damage", 0, 99)
    form: Annotated[
        str,
        AfterValidator(_form),
        Suggested({form: form for name in FORMS for form in (name, f"not {name}")}),
    ] = typed("The form it needs, or “not homid”", default="")
    target_dice: int = number("Dice that the target gains or loses", -20, 20, default=0)
    own_dice: int = number("Dice that its player gains or loses", -20, 20, default=0)
    lasts: Lasts | None = typed("How long those dice last", None, default=None)
    note: Annotated[str, AfterValidator(tidy)] = typed(
        "Shown for the GM. “Cannot be dodged” is enforced", 200, default=""
    )

    @model_validator(mode="after")
    def _dice_have_an_end(self) -> Self:
        if (self.target_dice or self.own_dice) and not self.lasts:
            raise ValueError(f"lasts must say how long the dice last: {series(Lasts)}.")
        return self

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def dodgeable(self) -> bool:
        return not re.search(r"can(not|'t| not) be dodged", fold(self.note))

    def allows(self, form: str) -> bool:
        if self.form.startswith("not "):
            return self.form != f"not {form}"
        return self.form in ("", form)

"""This module covers adding a power or a piece of gear to a sheet, and taking it off."""

from collections.abc import Iterable
from typing import Any, ClassVar

from pydantic import model_validator

from bot.rules.base.action import SheetChange
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Refusal, validated
from bot.rules.base.fields import Values, text_field
from bot.rules.base.text import fold, quoted, unlabelled
from bot.rules.common.named_pools import suggest_pool
from bot.rules.common.own_pools import OWN_POOL_COMMANDS
from bot.rules.common.powers.checking import check_typed
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import Fact
from bot.rules.engine.forecast import Suggester
from bot.rules.engine.system import Command
from bot.rules.sheets.belongings import Belonging
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power, PowerAsTyped
from bot.rules.sheets.sheet import Sheet


class Amends(SheetChange):
    """The log leaves defaults out, but typing one, as in `penalty:0`, changes a belonging too."""

    given: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _note_what_was_given(cls, values: Any) -> Any:
        return {"given": sorted(values)} | values if isinstance(values, dict) else values


class ChangesPowers(SheetChange):
    about_group: ClassVar = "A character's Gifts, spells and other powers, and their own pools"


class AddPower(ChangesPowers, Amends, PowerAsTyped):
    do: ClassVar = "power add"
    command: ClassVar = "power add"
    about: ClassVar = "Add a Gift, a spell or another power, or change one. Only name is needed"


class RemovePower(ChangesPowers):
    do: ClassVar = "power remove"
    command: ClassVar = "power remove"
    about: ClassVar = "Take a power off the sheet"
    name: str = text_field("Its name")


class ChangesGear(SheetChange):
    about_group: ClassVar = "A character's weapons and armour"


class AddsGear(ChangesGear, Amends):
    command: ClassVar = "gear add"
    about: ClassVar = "Add a weapon or armour, from the list or with its own figures"


class RemoveGear(ChangesGear):
    do: ClassVar = "gear remove"
    command: ClassVar = "gear remove"
    about: ClassVar = "Take a weapon or armour off the sheet"
    name: str = text_field("Its name")


def _held(ctx: RuleContext[Sheet], field: str) -> dict[str, Belonging]:
    return {fold(each.name): each for each in getattr(ctx.sheet, field)}


def _add(
    ctx: RuleContext[Sheet], field: str, model: type[Belonging], action: Amends, **usual: str
) -> None:
    """If the sheet already has one of that name, change only the figures that were given."""
    held, given = _held(ctx, field), action.model_dump(include=set(action.given))
    cleared = {name for name, value in given.items() if fold(str(value)) == "none"} - {"name"}
    old = held.get(fold(given["name"]))
    figures = (old.figures() if old else usual) | given
    new = model.made({name: value for name, value in figures.items() if name not in cleared})
    sheet = validated(
        type(ctx.sheet), dict(ctx.sheet) | {field: [*(held | {fold(new.name): new}).values()]}
    )
    check_typed(sheet, ctx.sheet)
    ctx.update_character(sheet=sheet)
    about = ": ".join(filter(None, (new.name, new.summary())))
    ctx.announce(
        field.title(), "One changed" if old else "One added", Tone.GOOD, Fact(about, Audience.OWNER)
    )


def _add_power(ctx: RuleContext[FullSheet], action: AddPower) -> None:
    _add(ctx, "powers", Power, action, kind=ctx.sheet.usual_power)


def _remove(ctx: RuleContext[Sheet], field: str, name: str) -> None:
    held = _held(ctx, field)
    if not (gone := held.pop(fold(name), None) or held.pop(fold(unlabelled(name)), None)):
        raise Refusal(f"{ctx.name} has no {quoted(name)}. /sheet show lists their {field}.")
    ctx.update(**{field: tuple(held.values())})
    ctx.announce(field.title(), "One removed", working=Fact(gone.name, Audience.OWNER))


def held_in(field: str) -> Suggester:
    def suggest(ctx: RuleContext[Sheet], typed: str) -> Values:
        held = _held(ctx, field).values()
        return {
            e.name: ": ".join(filter(None, (e.name, e.summary().replace(": ", " ")))) for e in held
        }

    return suggest


POWER_COMMANDS: tuple[Command[Any, Any], ...] = (
    Command(
        AddPower,
        _add_power,
        "Add a Gift, a spell or another power",
        suggest={"pool": suggest_pool},
    ),
    Command(
        RemovePower,
        lambda ctx, action: _remove(ctx, "powers", action.name),
        "Take one off",
        suggest={"name": held_in("powers")},
    ),
    *OWN_POOL_COMMANDS,
)


def gear_commands(
    add: type[AddsGear], model: type[Belonging], listed: Iterable[Belonging]
) -> tuple[Command[Any, Any], ...]:
    names = {each.name: f"{each.name}: {each.summary()}" for each in listed}
    return (
        Command(
            add,
            lambda ctx, action: _add(ctx, "gear", model, action),
            "Add a weapon or armour",
            suggest={"name": lambda *_: names},
        ),
        Command(
            RemoveGear,
            lambda ctx, action: _remove(ctx, "gear", action.name),
            "Take one off",
            suggest={"name": held_in("gear")},
        ),
    )

"""A power or a piece of gear can be added to a sheet, changed, and taken off."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from pydantic import model_validator

from bot.rules.base.action import Button, SheetChange
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal, validated
from bot.rules.base.fields import Values, flag_field, text_field
from bot.rules.base.text import fold, quoted, unlabelled
from bot.rules.common.library_names import suggest_names, with_library
from bot.rules.common.named_pools import suggest_pool
from bot.rules.common.own_pools import OWN_POOL_COMMANDS
from bot.rules.common.powers.checking import check_typed
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import Fact
from bot.rules.engine.forecast import Suggester
from bot.rules.engine.system import Command
from bot.rules.sheets.belongings import Belonging, PowerKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import FIGURES, Power, PowerAsTyped, library_key
from bot.rules.sheets.sheet import Sheet

_WORTH_ASKING = 0.86  # A name this much like an entry's may be a slip.


class Amends(SheetChange):
    """The log leaves defaults out, but typing one, as in `penalty:0`, changes a belonging too."""

    given: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _note_what_was_given(cls, values: Any) -> Any:
        return {"given": sorted(values)} | values if isinstance(values, dict) else values

    @property
    def options(self) -> dict[str, Any]:
        return self.model_dump(include=set(self.given))


def amended(figures: Mapping[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Each option replaces a figure, and "none" clears one."""
    cleared = {name for name, value in options.items() if fold(str(value)) == "none"} - {"name"}
    return {name: value for name, value in {**figures, **options}.items() if name not in cleared}


class ChangesPowers(SheetChange):
    about_group: ClassVar = "A character's Gifts, spells and other powers, and their own pools"


class AddPower(ChangesPowers, Amends, PowerAsTyped):
    do: ClassVar = "power add"
    command: ClassVar = "power add"
    about: ClassVar = "Add a Gift, a spell or another power, or change one. Only name is needed"
    shared: bool = flag_field("GM: put it in this server's library, and not on a sheet")
    as_typed: bool = False  # The player has confirmed that its name is not a slip.

    @property
    def options(self) -> dict[str, Any]:
        return {k: v for k, v in super().options.items() if k in PowerAsTyped.model_fields}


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


def _figured(sheet: Sheet, thing: Belonging) -> Belonging:
    if isinstance(thing, Power) and isinstance(sheet, FullSheet):
        return sheet.figured(thing)
    return thing


def _put(ctx: RuleContext[Sheet], field: str, new: Belonging) -> None:
    held = _held(ctx, field)
    things = [*(held | {fold(new.name): new}).values()]
    sheet = with_library(ctx, validated(type(ctx.sheet), dict(ctx.sheet) | {field: things}))
    check_typed(sheet, ctx.sheet)
    ctx.update_character(sheet=sheet)
    shown = _figured(sheet, new)
    facts = [": ".join(filter(None, (new.name, shown.summary())))]
    if isinstance(shown, Power) and shown.gm_part:
        facts.append(f"For the GM: {shown.gm_part}")
    what = "One changed" if fold(new.name) in held else "One added"
    ctx.announce(field.title(), what, Tone.GOOD, Fact(". ".join(facts), Audience.OWNER))


def _add_gear(ctx: RuleContext[Sheet], model: type[Belonging], action: Amends) -> None:
    """If the sheet already has one of that name, change only the figures that were given."""
    old = _held(ctx, "gear").get(fold(action.options["name"]))
    _put(ctx, "gear", model.made(amended(old.figures() if old else {}, action.options)))


def _add_power(ctx: RuleContext[FullSheet], action: AddPower) -> None:
    """A name alone follows the library. With any figure, the library's others are copied in."""
    sheet, options = ctx.sheet, action.options
    shared = ctx.library.powers.of_game(sheet.system)
    held = {library_key(each.name): each for each in sheet.powers}
    same = (each for each in sheet.powers if fold(each.name) == fold(action.name))
    old = next(same, held.get(library_key(action.name)))
    kind = options.get("kind") or (old.kind if old else None)
    entry = sheet.entry_for(action.name, kind, shared)
    is_their_own = action.as_typed or action.effect or action.pool or kind is PowerKind.ROLL
    if not (old or entry or is_their_own):
        _ask_if_misspelt(action, sheet.entries_like(action.name, shared, _WORTH_ASKING))
    if entry:
        old = old or held.get(library_key(entry.name))
    power = old or Power(name=action.name, kind=sheet.own_kind_of_power)
    if entry and not old:
        power = Power(name=action.name if action.effect else entry.name, kind=entry.kind)
    if entry and not power.has_figures and options.keys() & FIGURES:
        power = power.with_figures_of(entry.left_for(options))
    if old and options.keys() == {"name"} and sheet.figured(old).plan.one_use:
        options["copies"] = old.copies + 1
    # Typing a name again can mend its capitals, unless the spelling is the library's.
    name = action.name if not entry and fold(action.name) == fold(power.name) else power.name
    _put(ctx, "powers", Power.made(amended(power.figures(), options) | {"name": name}))


def _ask_if_misspelt(action: AddPower, meant: Iterable[Belonging]) -> None:
    answers = {each.name: action.replace(name=each.name, as_typed=True) for each in meant}
    if answers:
        answers["Add it as typed"] = action.replace(as_typed=True)
        buttons = (Button(label=label, action=each) for label, each in answers.items())
        raise Question(f"The library has no {quoted(action.name)}. Which did you mean?", buttons)


def _remove(ctx: RuleContext[Sheet], field: str, name: str) -> None:
    held = _held(ctx, field)
    if not (gone := held.pop(fold(name), None) or held.pop(fold(unlabelled(name)), None)):
        raise Refusal(f"{ctx.name} has no {quoted(name)}. /sheet show lists their {field}.")
    ctx.update_character(sheet=with_library(ctx, ctx.sheet.replace(**{field: (*held.values(),)})))
    ctx.announce(field.title(), "One removed", working=Fact(gone.name, Audience.OWNER))


def held_in(field: str, *, usable_only: bool = True) -> Suggester:
    def suggest(ctx: RuleContext[Sheet], typed: str) -> Values:
        held = (_figured(ctx.sheet, each) for each in _held(ctx, field).values())
        return {
            each.name: ": ".join(filter(None, (each.name, each.summary().replace(": ", " "))))
            for each in held
            if not (usable_only and isinstance(each, Power) and not each.is_usable)
        }

    return suggest


POWER_COMMANDS: tuple[Command[Any, Any], ...] = (
    Command(
        AddPower,
        _add_power,
        "Add a Gift, a spell or another power",
        suggest={"name": suggest_names, "pool": suggest_pool},
    ),
    Command(
        RemovePower,
        lambda ctx, action: _remove(ctx, "powers", action.name),
        "Take one off",
        suggest={"name": held_in("powers", usable_only=False)},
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
            lambda ctx, action: _add_gear(ctx, model, action),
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

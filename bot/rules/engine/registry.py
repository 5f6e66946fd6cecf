"""The rulebook holds every system, and the rules that they share."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from bot.rules.base.action import Action, Deed
from bot.rules.base.errors import Refusal, from_options
from bot.rules.base.fields import Typed, typed_fields, without_idle
from bot.rules.base.model import Families, by_unique_name
from bot.rules.base.spans import Span
from bot.rules.engine.content import Content
from bot.rules.engine.context import RuleContext, State
from bot.rules.engine.events import EventKind
from bot.rules.engine.forecast import Forecast
from bot.rules.engine.prompts import wait_for_round
from bot.rules.engine.system import Command, Rule, System
from bot.rules.engine.trials import refusal_of
from bot.rules.sheets.character import Character
from bot.rules.sheets.conditions import COMMON_CONDITIONS
from bot.rules.sheets.orders import ASK, Order
from bot.rules.sheets.prices import Prices
from bot.rules.sheets.sheet import Sheet


class Rulebook:
    """The rulebook holds every system, and checks that no two things share a name."""

    def __init__(
        self,
        playable: Iterable[System[Any]],
        *,
        extras: System[Any],
        sheetless: System[Any],
        shared: Sequence[Rule[Sheet, Any]],
        settle: Callable[[RuleContext[Sheet]], None] = lambda _: None,
        content: Sequence[Content[Any]] = (),
    ) -> None:
        self.playable = by_unique_name(((s.id, s) for s in playable), "systems")
        self._settle = settle
        self.extras = extras
        self.sheetless = sheetless
        self.systems = by_unique_name(
            ((s.id, s) for s in (*self.playable.values(), extras, sheetless)), "systems"
        )
        every = self.systems.values()
        self._shared = by_unique_name(((r.action.do, r) for r in shared), "shared rules")
        rules = (*shared, *(rule for system in every for rule in system.rule_for.values()))
        self.actions = by_unique_name(((r.action.do, r.action) for r in rules), "actions")
        lists = (*(each for system in every for each in system.content), *content)
        self.content = by_unique_name(((each.name, each) for each in lists), "contents")
        self.house_rules = by_unique_name(
            ((rule.name, rule) for s in every for rule in s.house_rules), "house rules"
        )
        self.families: Families = {"do": self.actions, "system": {s.id: s.sheet for s in every}}

    def system_of(self, sheet: Sheet) -> System[Any]:
        return self.systems[sheet.system]

    def runs(self, sheet: Sheet) -> bool:
        return sheet.system in self.systems

    def offers(self, command: str) -> bool:
        return any(command in system.command_named for system in self.systems.values())

    @property
    def has_a_moon(self) -> bool:
        return any(game.under_moon for game in self.playable.values())

    def keeping(self, field: str) -> list[System[Any]]:
        """List the games whose sheets have a field."""
        return [game for game in self.playable.values() if field in game.sheet.model_fields]

    def commands(self) -> dict[str, list[Command[Any, Any]]]:
        """Map each command's name to every system's version of it."""
        versions: dict[str, list[Command[Any, Any]]] = {}
        for system in self.systems.values():
            for name, command in system.command_named.items():
                versions.setdefault(name, []).append(command)
        return versions

    def system_for(self, sheet: Sheet | None, command: str) -> System[Any]:
        """Use the sheet's own system, unless only the sheetless system has the command."""
        own = self.system_of(sheet) if sheet else self.sheetless
        if command not in own.command_named and command in self.sheetless.command_named:
            return self.sheetless
        return own

    def read_command(self, system: System[Any], command: str, typed: Typed) -> Action:
        if typed and (own := system.command_named.get(command)):
            versions = (each.command_named.get(command) for each in self.systems.values())
            typed = without_idle(typed, own.action, [each.action for each in versions if each])
            if system is self.sheetless and not typed.keys() <= own.action.model_fields.keys():
                for variant in (each.action for each in system.sheetless_commands):
                    if variant.command == command and typed.keys() <= typed_fields(variant).keys():
                        read: Action = from_options(variant, typed, system.title)
                        return read
        return system.read_command(command, typed)

    def forecasts(self) -> list[Forecast[Any]]:
        return [forecast for system in self.systems.values() for forecast in system.forecasts]

    def forecasts_for(self, sheet: Sheet | None) -> dict[str, Forecast[Any]]:
        """List the system's own forecasts, and the sheetless ones that it does not replace."""
        own = self.system_of(sheet) if sheet else self.sheetless
        return own.forecast_named | {
            id: forecast
            for id, forecast in self.sheetless.forecast_named.items()
            if forecast.command not in own.command_named and id not in own.forecast_named
        }

    # A running action calls the methods below.

    def take(self, ctx: RuleContext[Sheet], action: Action) -> None:
        system = self.system_of(ctx.sheet)
        rule = self._shared.get(action.do)
        if not rule and (rule := system.rule_for.get(action.do)) and not action.open_while_down:
            self.check_can(ctx, action.deeds)
        rule = rule or self.sheetless.rule_for[action.do]
        others = (ctx.aimed_at(id).target for id in action.others if id in ctx.resolution.cast)
        involved = [(each, each.character) for each in filter(None, (ctx, ctx.target, *others))]
        rule.run(ctx, action)
        for affected, was in involved:
            self.system_of(affected.sheet).settle(affected)
            self._settle(affected)
            _note_turning_points(affected, was)

    def check_can(self, ctx: RuleContext[Sheet], deeds: Collection[Deed]) -> None:
        """This is the one check of who can act: it refuses for being down, or for a condition."""
        if ctx.down:
            raise _cannot_act(ctx, self.system_of(ctx.sheet))
        sheet, doing = ctx.sheet, set(deeds)
        for condition in (*sheet.conditions, *COMMON_CONDITIONS):
            if not doing.isdisjoint(condition.forbids) and condition.affects(sheet):
                why = f"{ctx.name} is {condition.label}. {condition.advice}".strip()
                wait = wait_for_round(ctx, why) if condition.lasts is Span.ROUND else Refusal(why)
                raise Refusal(wait.message, [*filter(None, [condition.remedy]), *wait.buttons])
        for deed in deeds:
            for part in sheet.changes_to("cannot", [deed]):
                why = f"{ctx.name} cannot {deed} while this lasts: {part.why}."
                raise Refusal(f"{why} A GM can end it with /gm state.")

    def trigger(self, ctx: RuleContext[Sheet], action: Action, rules_of: Sheet) -> bool:
        """Run the rule that a sheet's system has for this action, and say whether it has one."""
        if rule := self.system_of(rules_of).rule_for.get(action.do):
            rule.run(ctx, action)
        return bool(rule)

    def orders_of(self, character: Character) -> tuple[Order, Order]:
        """Return the character's standing orders for a defence and for a frenzy."""
        system, given = self.system_of(character.sheet), character.orders
        unordered = system.npc_defence if character.npc else ASK
        known = system.order_named
        return known.get(given.defence or "", unordered), known.get(given.frenzy or "", ASK)

    def nearest_action(self, sheet: Sheet, command: str, options: Typed) -> Action | None:
        """Build the sheet's own version of a command, leaving out any options that it lacks."""
        system = self.system_of(sheet)
        if command not in system.command_named:
            return None
        known = typed_fields(system.command_named[command].action)
        return system.read_command(command, {n: v for n, v in options.items() if n in known})

    def states_of(self, sheet: Sheet) -> Mapping[str, State[Any]]:
        return self.system_of(sheet).every_state

    def prices_of(self, sheet: Sheet) -> Prices[Any]:
        return self.system_of(sheet).prices


def _note_turning_points(ctx: RuleContext[Sheet], was: Character) -> None:
    now = ctx.character
    if now.sheet is was.sheet and now.seat is was.seat:
        return
    if now.sheet.out_of_control != was.sheet.out_of_control:
        lost = now.sheet.out_of_control
        ctx.say("", kind=EventKind.LOSES_CONTROL if lost else EventKind.REGAINS_CONTROL)
    if now.standing != was.standing:
        ctx.say("", kind=EventKind.RISES if now.standing else EventKind.FALLS)


def _cannot_act(ctx: RuleContext[Sheet], system: System[Any]) -> Refusal:
    """Build a refusal that lists what someone who is down can still do."""
    character, last_resort = ctx.character, system.last_resort
    why = f"{ctx.name} is {character.down}, and cannot act."
    if character.standing:  # Whatever stops them will wear off.
        return wait_for_round(ctx, why)
    needs, buttons = [], []
    if last_resort and not refusal_of(ctx.resolution, ctx.who, last_resort):
        buttons = [last_resort]
    if character.seat and character.seat.down:
        needs.append("a GM's /combat down")
    if character.sheet.down:
        needs.append(system.way_up(character.sheet))
    way_up = f" To get back up, they need {' and '.join(needs)}." if needs else ""
    tries = f" They can still choose “{buttons[0].label}”." if buttons else ""
    return Refusal(f"{why}{way_up}{tries} /roll still rolls plain dice.", buttons)

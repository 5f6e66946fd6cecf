"""A power is checked against its sheet when it is typed, so that no slip is found in a fight."""

from collections.abc import Iterable

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, series, slug
from bot.rules.common.named_dice import check_is_a_test
from bot.rules.common.named_pools import terms_in, unclear_name
from bot.rules.common.powers.costs import cost_called, cost_of
from bot.rules.common.usual_tests import SheetWithTests
from bot.rules.sheets.effects import Change, RollKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.plans import Clause
from bot.rules.sheets.powers import Power
from bot.rules.sheets.scopes import roll_kind_called
from bot.rules.sheets.sheet import Sheet
from bot.rules.sheets.traits import TraitSheet


def check_typed(sheet: Sheet, was: Sheet | None = None) -> None:
    """Check a new or changed sheet. A power that was faulty already does not block other edits."""
    sheet.check()
    if not isinstance(sheet, FullSheet):
        return
    for power in sheet.powers:
        if not (fault := _fault_in(power, sheet)):
            continue
        if not (isinstance(was, FullSheet) and power in was.powers):
            raise Refusal(f"{power.name}: {fault}")
        if not _fault_in(power, was):
            raise Refusal(f"{power.name} uses that. Change or remove the power first.")


def _fault_in(power: Power, sheet: FullSheet) -> str | None:
    try:
        check_power(power, sheet)
    except Refusal as refusal:
        return refusal.message
    return None


def check_pool(power: Power, sheet: FullSheet) -> None:
    if power.pool and isinstance(sheet, SheetWithTests):
        check_is_a_test(power.pool, sheet)
    elif power.pool:
        terms_in(power.pool, sheet)


def check_power(power: Power, sheet: FullSheet) -> None:
    plan = power.plan
    if plan.faults:
        raise Refusal(plan.faults[0])
    cost_of(power, sheet)
    check_pool(power, sheet)
    _check_traits((each.trait for each in plan.amounts if each.trait), sheet)
    if any(each.per for each in plan.amounts) and not power.pool:
        raise Refusal("“per success” needs a pool to roll.")
    for clause in plan.clauses:
        check_clause(clause, sheet)
    if (plan.resist or isinstance(power.difficulty, str)) and not isinstance(sheet, TraitSheet):
        raise Refusal("In this game a power's difficulty is a number, and no one resists it.")
    if plan.difficulty:
        whose = sheet.as_an_opponent() if plan.difficulty.of_target else sheet
        gauges = {each.name.lower() for each in whose.gauges()}
        _check_traits((name for name in plan.difficulty.traits if name not in gauges), whose)
    if plan.resist:
        terms_in(plan.resist, sheet.as_an_opponent())


def _check_traits(names: Iterable[str], sheet: FullSheet) -> None:
    for name in names:
        if len(sheet.traits_called(name)) != 1:
            raise Refusal(unclear_name(name, sheet, "", "").message)


def check_clause(clause: Clause, sheet: Sheet) -> None:
    if clause.always and (not clause.change or clause.amount.per or clause.change.what == "cannot"):
        raise Refusal("effect: only a fixed bonus or penalty can be always on.")
    if clause.does in ("regain", "gain", "lose") and isinstance(sheet, FullSheet):
        if not sheet.is_a_pool(cost_called(clause.of, sheet) or clause.of):
            raise Refusal(f"effect: {quoted(clause.of)} is not a pool of points in this game.")
    elif clause.does == "roll damage" and not sheet.counts(Change(what="double damage")):
        raise Refusal("effect: this game rolls no dice for damage. Write 3 damage, or the like.")
    elif clause.change:
        _check_change(clause, clause.change, sheet)


def _check_change(clause: Clause, change: Change, sheet: Sheet) -> None:
    if change.what == "cannot":
        return
    if not sheet.counts(Change(what="dice")):
        raise Refusal(
            "This sheet rolls no pools, so an effect cannot change its dice. A power can heal, "
            "wound or forbid, as in heal 2, 3 damage or cannot act. Put anything else in its note."
        )
    if not isinstance(sheet, TraitSheet):
        if change.on and not roll_kind_called(change.on):
            raise Refusal(f"effect: an extra has no traits, so leave out {quoted(change.on)}.")
        return
    if change.on:
        _check_scope(change, sheet)


def _check_scope(change: Change, sheet: TraitSheet) -> None:
    name, on = change.on, sheet.scope_called(change.on)
    if change.what == "soak" and on != RollKind.ALL:
        raise Refusal(f"effect: soak takes no trait, so leave out {quoted(name)}.")
    is_a_trait = on in sheet.trait_names() and not roll_kind_called(name)
    # The start of a name is no proof: "fire" is not Firearms.
    is_whole = slug(name) in (slug(on or ""), *sheet.other_names)
    if on and (is_whole or not is_a_trait):
        if change.what == "wield" and not sheet.weapon_called(name):
            raise Refusal(f"effect: {quoted(name)} is not a weapon. /gear add adds one.")
        return
    near = [*map(sheet.label, sheet.traits_called(name) or sheet.traits_like(name))][:4]
    hint = f"Did you mean {series(near)}?" if near else "For a circumstance, add “when …”."
    raise Refusal(f"effect: {quoted(name)} is not a trait, a weapon or a kind of roll. {hint}")

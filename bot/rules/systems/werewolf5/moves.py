"""The Act panel offers a 5th-edition character these moves."""

from collections.abc import Iterator

from bot.rules.base.text import count
from bot.rules.common.holds import ways_out
from bot.rules.common.powers.costs import cost_of
from bot.rules.common.powers.using import power_moves
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import Move
from bot.rules.systems.werewolf5 import commands
from bot.rules.systems.werewolf5.health import CHECKS_FOR_AGGRAVATED
from bot.rules.systems.werewolf5.sheet import Garou5
from bot.rules.systems.werewolf5.traits import BODIES
from bot.rules.systems.werewolf5.weapons import ready_for


def _for_checks(label: str, checks: int) -> str:
    return f"{label} ({count(checks, 'Rage check')})" if checks else label


def moves(ctx: RuleContext[Garou5]) -> Iterator[Move]:
    sheet = ctx.sheet
    for weapon in ready_for(ctx.character, sheet).values():
        yield Move(weapon.name, commands.Attack(weapon=weapon.name), weapon.summary, aimed=True)
    yield from ways_out(sheet)
    for move in power_moves(sheet, commands.Use):
        power = sheet.power_called(getattr(move.action, "name", ""))
        checks = cost_of(power, sheet).get("rage check", 0) if power else 0
        yield move._replace(label=_for_checks(move.label, checks))
    if not sheet.is_garou:
        return
    for form, body in BODIES.items():
        yield Move(
            _for_checks(f"Shift to {form.label}", body.checks), commands.Shift(form=form.value)
        )
    for use, checks in (("regenerate", 1), ("aggravated", CHECKS_FOR_AGGRAVATED)):
        yield Move(_for_checks(commands.RAGE_USES[use], checks), commands.BurnRage(use=use))
    yield Move("Test for frenzy", commands.Frenzy())
    yield Move("Give in to frenzy", commands.Frenzy(willingly=True))
    if sheet.frenzy:
        yield Move("Leave frenzy", commands.Control(goal="end"))
    yield Move("Gain Rage: provoked", commands.Rage())
    yield Move("Howl at the moon", commands.Rage(trigger="moon"))

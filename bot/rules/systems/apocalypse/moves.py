"""The Act panel offers an Apocalypse character these moves."""

from collections.abc import Iterator

from bot.rules.common.holds import ways_out
from bot.rules.common.powers.using import power_moves
from bot.rules.engine.context import RuleContext
from bot.rules.engine.system import Move
from bot.rules.systems.apocalypse import commands
from bot.rules.systems.apocalypse.budget import must_buy_an_action
from bot.rules.systems.apocalypse.cards.content import CARDS, effects_of
from bot.rules.systems.apocalypse.guns import gun_moves
from bot.rules.systems.apocalypse.sheet import Apocalypse
from bot.rules.systems.apocalypse.weapons import ready_for, summary_of
from bot.rules.systems.garou.nature import Form


def moves(ctx: RuleContext[Apocalypse]) -> Iterator[Move]:
    sheet = ctx.sheet
    extra, weapons = must_buy_an_action(ctx), ready_for(ctx.character, sheet).values()
    manoeuvres = []  # These are listed after the cards and powers.
    for weapon in weapons:
        attack = commands.Attack(weapon=weapon.name, extra=extra)
        move = Move(weapon.name, attack, summary_of(weapon.under(ctx.now.house)), aimed=True)
        if weapon.move:
            manoeuvres.append(move)
        else:
            yield move
    usual = next(iter(weapons)).name
    about = "half the dice now, and the rest to attack or defend with"
    yield Move(f"{usual}, split in 2", commands.Attack(weapon=usual, split=2), about, aimed=True)
    yield from ways_out(sheet, extra=extra)
    yield from gun_moves(ctx, extra=extra)
    for name in sheet.card_names():
        if card := ctx.library.find(CARDS, name):
            about = ", ".join([f"{card.damage} damage", *effects_of(card)])
            yield Move(f"Card: {name}", commands.PlayCard(name=name), about, aimed=True)
    yield from power_moves(sheet, commands.Use)
    yield from manoeuvres

    for form in Form:
        yield Move(f"Shift to {form.label}", commands.Shift(form=form))
    if sheet.form is not Form.CRINOS:
        yield Move("Roll to shift to Crinos", commands.Shift(form=Form.CRINOS, pay="roll"))
    for use in ("action", "wounds", "stun", "active"):
        yield Move(commands.RAGE_USES[use], commands.BurnRage(use=use))
    yield Move("Rage roll", commands.Rage())
    yield Move("Roll to leave frenzy", commands.Control())
    yield Move("Halt the frenzy", commands.Willpower(use="control"))
    yield Move("Ignore wounds by will", commands.Willpower(use="wounds"))
    if sheet.is_garou:
        yield Move("Step sideways", commands.Gnosis(use="sidestep"))

"""This module covers a challenge between two characters, in which each bids a Trait."""

from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.errors import Question, Refusal
from bot.rules.common.attacks import MAX_ASKED, deal, engage, is_enemy, others_standing
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.turns import take_turn
from bot.rules.dice.outcomes import Named, Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.pools import WILLPOWER
from bot.rules.systems.larp import prompts
from bot.rules.systems.larp.commands import Challenge, Willpower
from bot.rules.systems.larp.sheet import TRAITS, Larp
from bot.rules.systems.larp.static_tests import ability_called, use_ability
from bot.rules.systems.larp.throws import RockPaperScissors

RESULTS = Named(
    {"win": ("Wins", Tone.GOOD), "tie": ("Both lose", Tone.TENSE), "lose": ("Loses", Tone.BAD)},
    {"success": "win", "failure": "lose"},
)


class Strike(Action):
    """A Physical challenge may have been for a blow, or for something else."""

    do: ClassVar = "larp strike"


class RetestChallenge(Willpower):
    do: ClassVar = "larp retest challenge"
    traits: str
    tied: Carried[bool]  # After a tie, the other side has already lost its Trait.

    def answered_by(self, typed: Action) -> bool:
        return isinstance(typed, Willpower) and typed.use == self.use


def _traits_of(ctx: RuleContext[Sheet], kind: str) -> int:
    """An extra bids with its one figure, whatever the kind of challenge."""
    if isinstance(ctx.sheet, Larp):
        return TRAITS[kind].current(ctx.sheet) or 0
    if not ctx.sheet.borrows_rules:
        raise Refusal(f"{ctx.name} has no LARP sheet, so has no Traits to bid.")
    return ctx.sheet.figure(ATTACK_FIGURE) or 0


def _lose_the_bid(ctx: RuleContext[Sheet], kind: str) -> None:
    if isinstance(ctx.sheet, Larp) and TRAITS[kind].current(ctx.sheet):
        ctx.spend(TRAITS[kind], 1)


def _throw(ctx: RuleContext[Sheet], title: str, own: int, theirs: int) -> str:
    def judge(throw: str) -> str:
        if throw != "tie" or own == theirs:
            return throw
        return "win" if own > theirs else "lose"

    working = f"· {own} Traits against {theirs}"
    return ctx.roll(
        "challenge",
        title,
        RockPaperScissors(),
        judge,
        RESULTS,
        lambda _: working,
        against=ctx.target,
    ).outcome


def challenge(ctx: RuleContext[Larp], action: Challenge) -> None:
    kind, other = action.traits, ctx.target
    if not other:
        anyone = [fighter for side in others_standing(ctx) for fighter in side][:MAX_ASKED]
        buttons = (Button(label=each.mention, action=action, target=each.id) for each in anyone)
        raise Question("Against whom? Name them in target.", buttons)
    if other.down:
        raise Refusal(
            f"{other.name} is {other.character.down}, so there is no need for a challenge."
        )
    if (own := TRAITS[kind].current(ctx.sheet)) == 0:
        refresh = Button(label="Refresh them", action=Willpower(use=kind))
        raise Refusal(f"{ctx.name} has no {kind.title()} Trait left to bid.", [refresh])
    title = f"{kind.title()} challenge · against {other.mention}"
    ability = ability_called(ctx, action.ability) if action.ability else None
    result = _throw(ctx, title, own or 0, _traits_of(other, kind))
    if ability and result != "win":
        use_ability(ctx, ability)
        with ctx.concluding():
            again_title = f"{kind.title()} challenge · retest"
            result = _throw(ctx, again_title, own or 0, _traits_of(other, kind))
    take_turn(ctx)
    if result != "win":
        _lose_the_bid(ctx, kind)
    if result != "lose":
        _lose_the_bid(other, kind)
    for side, beaten in ((ctx, result != "win"), (other, result != "lose")):
        withdraw(side, prompts.CHALLENGE)
        if beaten and kind != "physical" and isinstance(side.sheet, Larp) and side.target:
            again = RetestChallenge(use="retest", traits=kind, tied=result == "tie")
            retest = Button(label="Retest", action=again, target=side.target.who)
            prompts.CHALLENGE.offer(side, retest)
    if kind == "physical" and result != "tie":
        winner, loser = (ctx, other) if result == "win" else (other, ctx)
        if winner.character.npc and winner.combat and is_enemy(winner, loser):
            deal(loser, 1)
        elif isinstance(winner.sheet, Larp):
            prompts.STRIKE.offer(
                winner, Button(label="Deal 1 damage", action=Strike(), target=loser.who)
            )


def retest_challenge(ctx: RuleContext[Larp], action: RetestChallenge) -> None:
    kind, other = action.traits, ctx.target
    ctx.spend(WILLPOWER, 1)
    title = f"{kind.title()} challenge · retest"
    with ctx.concluding():
        result = _throw(ctx, title, _traits_of(ctx, kind), _traits_of(other, kind) if other else 0)
    if result == "win" and TRAITS[kind].current(ctx.sheet) is not None:
        ctx.regain(TRAITS[kind], 1)
    if other and result != "lose" and not action.tied:
        _lose_the_bid(other, kind)


def strike(ctx: RuleContext[Larp], action: Strike) -> None:
    ctx.say("Lands the blow.")
    deal(ctx.target, 1)


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    """An extra's attack is a Physical challenge, for its damage."""
    target, title = ctx.target, engage(ctx, "Physical challenge")
    assert target
    if target.down:
        ctx.announce(title, RESULTS.label(result := "win"))
    else:
        result = _throw(ctx, title, action.attack, _traits_of(target, "physical"))
    if result != "lose":
        _lose_the_bid(target, "physical")
    if result == "win":
        deal(target, action.damage.points if action.damage else 1)

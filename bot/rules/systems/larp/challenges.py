"""In a challenge between two characters, each bids a Trait."""

from typing import ClassVar

from bot.rules.base.action import Action, Button, Carried
from bot.rules.base.errors import Question, Refusal
from bot.rules.common.attacks import MAX_ASKED, deal, engage, is_enemy, others_standing
from bot.rules.common.extras import ExtraAttack
from bot.rules.common.turns import take_turn
from bot.rules.dice.outcomes import Named, Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.prompts import withdraw
from bot.rules.sheets.resources import ATTACK_FIGURE
from bot.rules.sheets.sheet import Sheet
from bot.rules.systems.garou.pools import WILLPOWER
from bot.rules.systems.larp import prompts
from bot.rules.systems.larp.commands import Challenge, Willpower
from bot.rules.systems.larp.sheet import TRAITS, Larp
from bot.rules.systems.larp.static_tests import ability_called, use_ability
from bot.rules.systems.larp.throws import RockPaperScissors
from bot.rules.systems.larp.unset_traits import say_if_traits_are_unset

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


class DefenderRetest(Action):
    """A challenger names an Ability beforehand, but a defender is asked only on losing."""

    do: ClassVar = "larp defender retest"
    traits: str
    ability: str = ""
    own: Carried[int]  # Both sides throw again with the Traits that they had.
    theirs: Carried[int]
    tied: Carried[bool] = False
    damage: Carried[int] = 0  # This lands unless the retest saves them.


def _retests(defender: RuleContext[Sheet], retest: DefenderRetest) -> list[Button]:
    if not isinstance(sheet := defender.sheet, Larp) or defender.down:
        return []
    actions = [retest.replace(ability=name) for name in sheet.own_traits if sheet.levels_left(name)]
    return [
        Button(label=f"Retest ({each.ability})", action=each, target=defender.target_id)
        for each in actions[: MAX_ASKED - 1]
    ]


def _hurt(loser: RuleContext[Sheet], damage: int) -> None:
    """A defender who can still retest chooses between that and the damage."""
    prompt = prompts.DEFENDER.open_for(loser)
    withdraw(loser, prompts.DEFENDER)
    buttons = [b for b in prompt.buttons if b.target == loser.target_id] if prompt else []
    deal(loser, damage, *(b.replace(action=b.action.replace(damage=damage)) for b in buttons))


def _offer_the_blow(winner: RuleContext[Sheet], loser: RuleContext[Sheet]) -> None:
    if winner.character.npc and winner.combat and is_enemy(winner, loser):
        _hurt(loser, 1)
    elif isinstance(winner.sheet, Larp):
        blow = Button(label="Deal 1 damage", action=Strike(), target=loser.who)
        prompts.STRIKE.offer(winner, blow)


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
    theirs = _traits_of(other, kind)
    result = _throw(ctx, title, own or 0, theirs)
    if ability and result != "win":
        use_ability(ctx, ability)
        with ctx.concluding(EventKind.RETEST):
            again_title = f"{kind.title()} challenge · retest"
            result = _throw(ctx, again_title, own or 0, theirs)
    take_turn(ctx)
    for side in (ctx, other):
        if isinstance(side.sheet, Larp):
            say_if_traits_are_unset(side, side.sheet, [kind])
    if result != "win":
        _lose_the_bid(ctx, kind)
    if result != "lose":
        _lose_the_bid(other, kind)
    for side, beaten in ((ctx, result != "win"), (other, result != "lose")):
        withdraw(side, prompts.CHALLENGE, prompts.DEFENDER)
        if beaten and kind != "physical" and isinstance(side.sheet, Larp) and side.target:
            again = RetestChallenge(use="retest", traits=kind, tied=result == "tie")
            retest = Button(label="Retest", action=again, target=side.target.who)
            prompts.CHALLENGE.offer(side, retest)
    if result != "lose":
        lost = DefenderRetest(traits=kind, own=theirs, theirs=own or 0, tied=result == "tie")
        prompts.DEFENDER.offer(other, *_retests(other, lost))
    if kind == "physical" and result != "tie":
        _offer_the_blow(*((ctx, other) if result == "win" else (other, ctx)))


def defender_retest(ctx: RuleContext[Larp], action: DefenderRetest) -> None:
    kind, other = action.traits, ctx.target
    use_ability(ctx, action.ability)
    with ctx.concluding(EventKind.RETEST):
        result = _throw(ctx, f"{kind.title()} challenge · retest", action.own, action.theirs)
    if result == "lose":
        deal(ctx, action.damage)
        return
    withdraw(ctx, prompts.CHALLENGE)
    if result == "win" and action.own:
        ctx.regain(TRAITS[kind], 1)
    if not other:
        return
    withdraw(other, prompts.STRIKE, prompts.CHALLENGE)
    if not action.tied:
        _lose_the_bid(other, kind)
    if kind == "physical" and result == "win":
        _offer_the_blow(ctx, other)


def retest_challenge(ctx: RuleContext[Larp], action: RetestChallenge) -> None:
    kind, other = action.traits, ctx.target
    ctx.spend(WILLPOWER, 1)
    title = f"{kind.title()} challenge · retest"
    with ctx.concluding(EventKind.RETEST):
        result = _throw(ctx, title, _traits_of(ctx, kind), _traits_of(other, kind) if other else 0)
    if result == "win" and TRAITS[kind].current(ctx.sheet) is not None:
        ctx.regain(TRAITS[kind], 1)
    if other and result != "lose":
        withdraw(ctx, prompts.DEFENDER)
        withdraw(other, prompts.DEFENDER)
    if other and result != "lose" and not action.tied:
        _lose_the_bid(other, kind)


def strike(ctx: RuleContext[Larp], action: Strike) -> None:
    ctx.say("Lands the blow.")
    if ctx.target:
        _hurt(ctx.target, 1)


def extra_attack(ctx: RuleContext[Sheet], action: ExtraAttack) -> None:
    """An extra's attack is a Physical challenge, for its damage."""
    target, title = ctx.target, engage(ctx, "Physical challenge")
    assert target
    own = _traits_of(target, "physical")
    if target.down:
        ctx.announce(title, RESULTS.label(result := "win"))
    else:
        result = _throw(ctx, title, action.attack, own)
    if result != "lose":
        _lose_the_bid(target, "physical")
        lost = DefenderRetest(traits="physical", own=own, theirs=action.attack)
        prompts.DEFENDER.offer(target, *_retests(target, lost))
    if result == "win":
        _hurt(target, action.damage.points if action.damage else 1)

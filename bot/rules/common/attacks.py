"""Every system's attacks choose a target and land their damage through this module."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, NamedTuple

from bot.rules.base.action import Action, Button, Carried, Consequence, Offensive
from bot.rules.base.audience import Audience
from bot.rules.base.errors import Question, Refusal
from bot.rules.base.spans import Span
from bot.rules.base.text import quoted, series
from bot.rules.common.commands import MAX_DAMAGE, Dodge, Wound
from bot.rules.common.effects import add_late_effect
from bot.rules.common.turns import take_turn
from bot.rules.dice.outcomes import Tone
from bot.rules.engine.context import RuleContext
from bot.rules.engine.events import EventKind
from bot.rules.engine.limits import Limit
from bot.rules.engine.prompts import PromptKind, withdraw
from bot.rules.engine.situation import Fighter, Moment
from bot.rules.engine.system import ask_if_meant
from bot.rules.sheets.character import NEUTRAL
from bot.rules.sheets.effects import UNTIL_HEALED, Change, Effect, Part
from bot.rules.sheets.orders import TAKE_IT
from bot.rules.sheets.sheet import Sheet

MAX_TARGET_BUTTONS = 10
MAX_ASKED = 24
NO_SHEET = "someone"  # This stands as the name of a target who has no sheet.
TARGETS = PromptKind("target")
DEFENCE_OWED = PromptKind("defence", Span.SCENE, "a defence", stacks=True)
DAMAGE_OWED = PromptKind("damage", Span.SCENE, "damage to apply", stacks=True)
DAMAGE_ASKED = PromptKind("hit")
DODGED = Limit("dodged", Span.ROUND)


class Attacked(Action):
    """Someone has struck at the character, whether or not it hit."""

    do: ClassVar = "attacked"


class Share(NamedTuple):
    amount: int
    kind: str | None = None
    silver: bool = False


class ApplyDamage(Consequence):
    """The target takes this damage through its own system's /wound, whichever system dealt it."""

    do: ClassVar = "apply damage"
    command: ClassVar = Wound.command
    amount: Carried[int]
    kind: Carried[str | None] = None
    silver: Carried[bool] = False
    effect: Carried[Effect | None] = None  # It lands with the wound.
    caused: Carried[Moment | None] = None
    # If armour is a secret, `amount` is the damage before it, and these are what gets through.
    after_armour: Carried[tuple[Share, ...]] = ()
    at_most: bool = False  # The roll to hit and the armour are left to the table.

    def answered_by(self, typed: Action) -> bool | None:
        """A typed /wound may be this damage, and must not then land twice."""
        if not isinstance(typed, Wound) or typed.amount > self.amount:
            return False
        return True if self.at_most or typed.amount == self.amount else None


class ReduceDamage(Action):
    do: ClassVar = "reduce damage"
    damage: Carried[ApplyDamage]


class Missed(Action):
    do: ClassVar = "missed"


class Others(NamedTuple):
    enemies: list[Fighter]
    neutrals: list[Fighter]
    allies: list[Fighter]


def others_standing(ctx: RuleContext[Sheet]) -> Others:
    others = Others([], [], [])
    seat = ctx.character.fighting
    for fighter in ctx.now.roster:
        if not seat or not fighter.standing or fighter.id == ctx.who:
            continue
        if fighter.side == NEUTRAL:
            others.neutrals.append(fighter)
        elif fighter.side == seat.side:
            others.allies.append(fighter)
        else:
            others.enemies.append(fighter)
    return others


def is_enemy(ctx: RuleContext[Sheet], other: RuleContext[Sheet]) -> bool:
    own, theirs = ctx.character.fighting, other.character.fighting
    return bool(own and theirs and theirs.side != NEUTRAL and theirs.side != own.side)


def require_target(ctx: RuleContext[Sheet], action: Offensive, *stand_ins: int | None) -> None:
    """Ask whom the attack is for, so that no point and no turn goes on attacking no one."""
    enemies, neutrals, allies = others_standing(ctx)
    if untargeted(ctx, action, *stand_ins) and (anyone := enemies + neutrals + allies):
        aimed = (Button(label=f.mention, action=action, target=f.id) for f in anyone[:MAX_ASKED])
        elsewhere = Button(label="Someone with no sheet", action=action.replace(target=NO_SHEET))
        raise Question("At whom? Choose, or name them in target.", [*aimed, elsewhere])


def source_of(attacker: RuleContext[Sheet] | None, what: str = "attack") -> str:
    """Name an attack for the prompts that wait on it, without giving away a secret attacker."""
    if not attacker or attacker.now.secret:
        return "A hidden attack"
    return f"{attacker.mention}'s {what}"


def check_dodge_is_new(ctx: RuleContext[Sheet], action: Dodge) -> None:
    """Ask before a dodge that answers no button, since it may be a slip."""
    if action.anew:
        return
    if blow := next((prompt for prompt in ctx.character.prompts if prompt.is_a_blow), None):
        problem = f"{blow.about or 'The attack'} cannot be dodged now."
    elif mark := DODGED.used(ctx):
        problem = f"{ctx.name} has made that dodge (#{mark.action}), and no other attack waits."
    else:
        return
    raise ask_if_meant(problem, "Dodge another attack", action.replace(anew=True))


def suggest_targets(
    ctx: RuleContext[Sheet], title: str, victims: Sequence[Fighter], attack: Offensive, note: str
) -> None:
    """Tell someone who is out of control, and has named no target, whom they must attack."""
    ctx.announce(title, series(fighter.mention for fighter in victims), Tone.TENSE)
    if note:
        ctx.say(note)
    offer_targets(ctx, victims, attack)


def offer_targets(ctx: RuleContext[Sheet], fighters: Sequence[Fighter], attack: Offensive) -> None:
    """The bot knows no distances, so the table confirms who is nearest."""
    buttons = [Button(label=f"Attack {f.mention}", action=attack, target=f.id) for f in fighters]
    TARGETS.offer(ctx, *buttons[:MAX_TARGET_BUTTONS])
    if len(fighters) > MAX_TARGET_BUTTONS:
        ctx.say("Use /attack with a target for anyone who has no button.")


def untargeted(ctx: RuleContext[Sheet], attack: Offensive, *stand_ins: int | None) -> bool:
    """`stand_ins` are the options that describe a target who has no sheet."""
    return ctx.target is None and all(each is None for each in (attack.target, *stand_ins))


def engage(ctx: RuleContext[Sheet], title: str, named: str | None = None, actions: int = 1) -> str:
    """Let the target know that it is under attack, and return the title with its name."""
    withdraw(ctx, TARGETS)
    take_turn(ctx, actions)
    if ctx.target:
        ctx.target.trigger(Attacked())
        return f"{title} · at {ctx.target.mention}"
    return f"{title} · at {named} (no sheet)" if named else title


def guard_of(target: RuleContext[Sheet] | None, kinds: Collection[str]) -> Part:
    """The target's effects add this to an attack's difficulty. Their names may be secret."""
    return Part(target.sheet.bonus_to("to be hit", kinds) if target else 0, "the target")


def deal(
    target: RuleContext[Sheet] | None, amount: int, *defences: Button, about: str = "", **rest: Any
) -> None:
    """Offer an Apply button, so that the damage lands only once. `rest` goes to `ApplyDamage`."""
    if target and amount > 0:
        if target.target:
            _admit_what_is_not_counted(target.target.sheet, target)
        damage = ApplyDamage(amount=min(amount, MAX_DAMAGE), **rest)
        order = TAKE_IT.id if defences else ""
        label = f"Apply {damage.amount}{' less armour' if damage.after_armour else ''}"
        apply = Button(label=label, action=damage, order=order)
        DAMAGE_OWED.offer(target, apply, *defences, about=about or source_of(target.target))


def _admit_what_is_not_counted(attacker: Sheet, target: RuleContext[Sheet]) -> None:
    if attacker.borrows_rules or attacker.system == target.sheet.system:
        return
    if not target.sheet.borrows_rules:
        target.say(
            "The attack is from another game, so it read no defence or armour from this sheet."
        )
    elif target.sheet.changes_to("soak") and not attacker.counts(Change(what="soak")):
        target.say("This game's attacks cannot count a bonus to soak. Apply it at the table.")


def threaten(target: RuleContext[Sheet] | None, amount: int) -> None:
    """Offer damage that may yet miss, or be reduced by armour, at the table."""
    if target and amount > 0:
        damage = ApplyDamage(amount=min(amount, MAX_DAMAGE), at_most=True)
        buttons = [Button(label=f"Apply {damage.amount}", action=damage)]
        if damage.amount > 1:
            buttons.append(Button(label="Apply after armour", action=ReduceDamage(damage=damage)))
        buttons.append(Button(label="No damage", action=Missed()))
        DAMAGE_OWED.offer(target, *buttons, about=source_of(target.target), until=Span.COMBAT)


def ask_for_damage(target: RuleContext[Sheet] | None) -> None:
    """Offer a button for a blow that is rolled at the table, so no one has to type /wound."""
    if target:
        reduce = ReduceDamage(damage=ApplyDamage(amount=MAX_ASKED + 2))
        DAMAGE_ASKED.offer(target, Button(label="Take damage", action=reduce))


def reduce_damage(ctx: RuleContext[Sheet], action: ReduceDamage) -> None:
    rules, most = ctx.resolution.rules, action.damage.amount - 1
    amounts = range(max(1, most - MAX_ASKED), most + 1)
    wounds = {n: rules.nearest_action(ctx.sheet, Wound.command, {"amount": n}) for n in amounts}
    answers = ctx.resolution.answering if action.damage.at_most else ""
    buttons = (Button(label=str(n), action=w, answers=answers) for n, w in wounds.items() if w)
    raise Question("How much got through? Choose, or give it to /wound.", buttons)


def missed(ctx: RuleContext[Sheet], action: Missed) -> None:
    ctx.announce("No damage", "It missed, or the armour held", Tone.GOOD)


def apply_damage(ctx: RuleContext[Sheet], action: ApplyDamage) -> None:
    if action.after_armour:
        text = f"Takes {action.amount} damage, less any armour"
        with ctx.concluding():
            ctx.announce(EventKind.WOUND, text, Tone.BAD, amount=action.amount)
        with ctx.only_for(Audience.GMS):
            for share in action.after_armour:
                apply_damage(ctx, ApplyDamage(**share._asdict()))
        return
    options, kind = action.model_dump(exclude_defaults=True), action.kind or ""
    before = ctx.sheet.damage_taken(kind)
    if wound := ctx.resolution.rules.nearest_action(ctx.sheet, Wound.command, options):
        with ctx.concluding():
            ctx.trigger(wound.replace(from_a_blow=True))
    else:
        ctx.announce(EventKind.WOUND, f"Takes {action.amount} damage", amount=action.amount)
        ctx.say("This sheet keeps no damage: note it at the table.")
    if action.effect:
        add_wound_effect(ctx, action.effect, action.caused, kind, before)


def add_wound_effect(
    ctx: RuleContext[Sheet], effect: Effect, caused: Moment | None, kind: str, before: int
) -> None:
    """`before` is how much of that kind of damage they had before the wound."""
    if effect.timer == UNTIL_HEALED.id and ctx.sheet.damage_taken(kind) > before:
        effect = effect.replace(wound=str(kind), healed_at=before)
    add_late_effect(ctx, effect, caused)


def whole_number(damage: str, meaning: str, most: int = MAX_DAMAGE) -> int:
    text = damage.strip().removeprefix("+")
    if not (text.isascii() and text.isdigit() and int(text) <= most):
        raise Refusal(
            f"Here damage is {meaning}. Give a number up to {most}, not {quoted(damage)}."
        )
    return int(text)

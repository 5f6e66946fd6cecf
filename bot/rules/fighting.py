"""What attacks have in common: choosing a target, and landing damage on any kind of sheet."""

from collections.abc import Sequence

from bot.rules.character import NEUTRAL, Button
from bot.rules.commands import MAX_DAMAGE, Attack, Wound
from bot.rules.happenings import Attacked, Join, Round
from bot.rules.model import Span
from bot.rules.refusal import Refusal
from bot.rules.sheet import Sheet
from bot.rules.situation import Fighter
from bot.rules.system import tell
from bot.rules.turn import Turn
from bot.rules.words import quoted

MAX_TARGET_BUTTONS = 10
ATTACK = Button(label="Attack", action=Attack())


def others(turn: Turn[Sheet]) -> tuple[list[Fighter], list[Fighter], list[Fighter]]:
    """The enemies, neutrals and allies still standing."""
    seat = turn.character.fighting
    standing = [f for f in turn.now.roster if seat and f.standing and f.id != turn.who]
    allies = [f for f in standing if seat and f.side == seat.side != NEUTRAL]
    neutrals = [f for f in standing if f.side == NEUTRAL]
    return [f for f in standing if f not in allies + neutrals], neutrals, allies


def offer_targets(turn: Turn[Sheet], fighters: Sequence[Fighter], attack: Attack) -> None:
    """The bot knows no distances, so the table confirms who is nearest."""
    turn.offer(
        "target",
        *(
            Button(label=f"Attack {f.name}", action=attack, target=f.id)
            for f in fighters[:MAX_TARGET_BUTTONS]
        ),
    )
    if len(fighters) > MAX_TARGET_BUTTONS:
        turn.say("Use /attack with a target for anyone who has no button.")


def untargeted(turn: Turn[Sheet], attack: Attack) -> bool:
    typed = (attack.target, attack.defence, attack.armour)
    return turn.target is None and all(value is None for value in typed)


def engage(turn: Turn[Sheet], title: str, named: str | None) -> str:
    """Let the target know that it is under attack, and return the title with its name."""
    turn.withdraw("target")
    if turn.target:
        tell(turn.target, Attacked())
        return f"{title} · at {turn.target.name}"
    return f"{title} · at {named} (no sheet)" if named else title


def deal(
    target: Turn[Sheet] | None,
    amount: int,
    *alternatives: Button,
    kind: str | None = None,
    silver: bool = False,
) -> None:
    """Damage waits on one Apply button, so that it lands once and its owner sees it land."""
    if target and amount > 0:
        wound = Wound(amount=min(amount, MAX_DAMAGE), kind=kind, silver=silver)
        apply = Button(label=f"Apply {wound.amount}", action=wound)
        target.offer(None, apply, *alternatives, owed="damage to apply", until=Span.SCENE)


def offer_to_join(turn: Turn[Sheet], already: str | None = None) -> None:
    if not turn.combat:
        turn.offer("join", Button(label="Join", action=Join(already=already)))


def offer_next_round(turn: Turn[Sheet]) -> None:
    """Outside a combat, a running timer waits for its own character's /round."""
    if not turn.combat:
        turn.offer("round", Button(label="Next round", action=Round()))


def whole_number(damage: str, meaning: str, most: int = MAX_DAMAGE) -> int:
    text = damage.strip().removeprefix("+")
    if not (text.isascii() and text.isdigit() and int(text) <= most):
        raise Refusal(f"Here damage is {meaning}: a number up to {most}, not {quoted(damage)}.")
    return int(text)

"""A volley is several attacks in one action. Each press on it belongs to one of its blows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.base.mentions import mention_character
from bot.rules.sheets.character import Character, Prompt
from bot.table.history.entry import Entry
from bot.table.history.reading import LoggedAction
from bot.table.history.seen_actions import SeenAction, SeenEvent, see_action
from bot.table.history.visibility import Viewer

VOLLEY = "attack"  # The log knows a volley's request by this name.


@dataclass
class SeenBlow:
    attacker: int
    target: int | None
    steps: list[Sequence[SeenEvent]]  # The attack is followed by each answer to it.
    waits_on: list[tuple[int, str]] = field(default_factory=list)  # Each is a holder and a key.
    goes_on_in: int = 0  # The rest of it is on this action's message.


class SeenVolley(NamedTuple):
    blows: Sequence[SeenBlow]
    actions: Sequence[SeenAction]  # These still stand, and include answers that were typed.
    asides: Sequence[SeenAction]  # These presses answered no blow, as one for a frenzy does not.
    fallen: Sequence[int]


def is_a_volley(entry: Entry) -> bool:
    asked = entry.asked.request.get("ask") if entry.asked else None
    return asked == VOLLEY or any(event.part for event in entry.events)


def see_volley(
    played: Sequence[LoggedAction], now: Mapping[int, Character | None], viewer: Viewer
) -> SeenVolley:
    """`played` is the volley, and then each answer to it that still stands, in order."""
    seen, first = [see_action(each, viewer) for each in played], played[0].entry
    parts: dict[int, list[SeenEvent]] = {}
    for event in seen[0].events:
        if event.who:
            parts.setdefault(event.part, []).append(event)
    blows = []
    for part in parts.values():
        who = next((event for event in part if event.major), part[0]).who
        attacker = played[0].after.get(who)
        target = attacker.seat.target if attacker and attacker.seat else None
        blows.append(SeenBlow(who, target, [part]))
    answered: dict[int, SeenBlow | None] = {}

    def blow_of(holder: int, prompt: Prompt) -> SeenBlow | None:
        if not prompt.is_a_blow or prompt.action != first.number:
            return answered.get(prompt.action) if prompt.is_a_blow else None
        targets = {button.target for button in prompt.buttons}
        named = [
            b
            for b in blows
            if b.attacker in targets or mention_character(b.attacker) in prompt.about
        ]
        at_them = [each for each in named if each.target == holder]
        theirs = [each for each in blows if each.attacker == holder]
        return next(iter(at_them or theirs or named), None)

    asides = []
    for action, shown in zip(played[1:], seen[1:], strict=True):
        pressed, number = _pressed(action), shown.number
        answered[number] = blow = blow_of(*pressed) if pressed else None
        if not blow:
            asides.append(shown)
            continue
        blow.steps.append(shown.events)
        left = (p for each in action.after.values() if each for p in each.prompts)
        unfinished = any(p.is_a_blow and p.action == number for p in left)
        if action.entry.continues != first.number and (unfinished or shown.hidden):
            blow.goes_on_in = number
    for id, character in now.items():
        for prompt in character.prompts if character else ():
            if blow := blow_of(id, prompt):
                blow.waits_on.append((id, prompt.key))
    return SeenVolley(blows, seen, asides, _fallen(played))


def _pressed(action: LoggedAction) -> tuple[int, Prompt] | None:
    """Find who pressed a button, and the prompt that it was on."""
    request = action.entry.asked.request if action.entry.asked else {}
    pressed, character = request.get("pressed"), action.before.get(request.get("who", 0))
    if not (pressed and character):
        return None
    after = action.after.get(character.id)
    gone = [
        prompt
        for prompt in character.prompts
        if (prompt.action, prompt.kind) == (pressed["offered_in"], pressed["kind"])
        if not (after and after.prompt(prompt.key))
    ]
    # A blow that fells them may settle the others too, so more than one can be gone.
    gone.sort(key=lambda prompt: prompt.nth != pressed.get("nth"))
    return (character.id, gone[0]) if gone else None


def _fallen(played: Sequence[LoggedAction]) -> list[int]:
    fell = {
        id: was.standing
        for action in played
        for id, now in action.after.items()
        if now and (was := action.before.get(id)) and was.standing != now.standing
    }
    return [id for id in fell if fell[id]]

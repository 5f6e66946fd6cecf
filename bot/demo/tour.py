"""These are the stops of the demo's tour. Each does what a member could do by hand."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.table.commands.play import Press, TypedCommand
from bot.table.commands.request import Request
from bot.table.history.recorder import PlayOptions
from bot.table.rewriting.undo import Undo
from bot.table.unit_of_work import UnitOfWork

Visited = Mapping[str, int | None]  # Each stop so far has its action's number, if it made one.
Plan = Callable[[UnitOfWork, Visited], Request]


class Query(NamedTuple):
    """A query is a command that changes nothing, and answers only the viewer."""

    command: str
    typed: Mapping[str, str | int]


class Stop(NamedTuple):
    does: Plan | Query
    then: str
    before: str = ""  # This is said when the stop is next, even if the last was skipped.


def _command(name: str, who: str, faces: str = "", /, **typed: str | int) -> Plan:
    request = TypedCommand(command=name, who=who, typed=typed, options=PlayOptions(faces=faces))
    return lambda uow, visited: request


def _dodge(uow: UnitOfWork, visited: Visited) -> Request:
    mara = uow.present(uow.mine("Mara"))
    for prompt in mara.prompts:
        for index, button in enumerate(prompt.buttons):
            if prompt.action == visited[_ATTACK] and button.label.startswith("Dodge"):
                return Press(
                    who=mara.id,
                    offered_in=prompt.action,
                    key=prompt.key,
                    index=index,
                    options=PlayOptions(faces="9 8 8 7 6 4 2"),
                )
    raise Refusal("The hunter's blow is not waiting for Mara's answer.")


def _undo_the_gift(uow: UnitOfWork, visited: Visited) -> Request:
    if not visited[_GIFT]:
        raise Refusal("The tour used no Gift. As the GM, try /gm undo on any other action.")
    return Undo(action=visited[_GIFT])


OPENING = (
    "Start here. Hunters have cornered the pack. Mara's sheet has only the name of her Gift, "
    "Razor Claws. Press the button, and then the next. If you lose your place, use `/tour`."
)
_GIFT, _ATTACK = "Use her Gift", "A hunter attacks"
STORY = {
    _GIFT: Stop(
        _command("use", "Mara", name="Razor Claws"),
        "That was `/use`. The bot's library knew the Gift's price and what it does.",
    ),
    _ATTACK: Stop(
        _command("attack", "Hunter 1", "9 8 7 4 3 2", target="Mara"),
        "A defence takes an action. Once Mara has used hers, another costs 1 Rage.",
    ),
    "Mara dodges": Stop(_dodge, "That was her **Dodge** button."),
    "Undo the Gift": Stop(
        _undo_the_gift,
        "That was `/gm undo`. Later play stays, on the same dice, and she gets back any Rage that "
        "it no longer needs. To play, change **Viewing as** and type `/`.",
        before="Now say that the Gift was a mistake. What becomes of the play since?",
    ),
}
_OTHER_GAMES = {
    "5th edition": ("pool", "Kai", {"size": "cha + performance"}),
    "Blue Mountain": ("rage", "Long Scar", {"trigger": "taunt"}),
    "LARP": ("frenzy", "Moth", {}),
    "Dragon Warriors": ("berserk", "Ulfa", {}),
    "Heroes": ("berserk", "Hrolf", {}),
}
THE_REST = {
    "Odds": Stop(
        Query("odds", {"size": "7", "difficulty": 6}),
        "That was `/odds` for 7 dice. Only you see it.",
    ),
    "Combat card": Stop(
        _command("card", "Jax", name="Bite", target="Hunter 2"),
        "That was `/card`, an optional rule: Jax pays Rage instead of rolling.",
    ),
    "Frenzy": Stop(
        _command("rage", "Jax", "9 8 8 7", trigger="taunt"),
        "That was `/rage`. The GM or Ben can choose Jax's frenzy, above.",
    ),
    **{
        game: Stop(_command(command, who, **typed), f"That was `/{command}` for {who}.")
        for game, (command, who, typed) in _OTHER_GAMES.items()
    },
}
STOPS = STORY | THE_REST
ENDING = (
    "That is the whole tour. Ana plays Mara, and Ben plays Jax: change **Viewing as**, type `/` "
    "and pick a command. `/help` explains them."
)


def offers(visited: Visited) -> list[str]:
    """The story goes one stop at a time, and the rest in any order."""
    ahead = [name for name in STORY if name not in visited]
    return ahead[:1] or [name for name in THE_REST if name not in visited]

"""A plan is what a power's wording means. It is stored beside the words, so is read only once."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.base.model import Frozen
from bot.rules.base.spans import Span
from bot.rules.sheets.effects import MOST_CHANGES, Change

MOST_AMOUNT = 999
Name = Annotated[str, Field(max_length=200)]
Number = Annotated[int, Field(ge=-MOST_AMOUNT, le=MOST_AMOUNT)]
RatingOf = Callable[[str], int]


class Success(NamedTuple):
    """This is how well a power's roll went. A power with no roll has one success."""

    successes: int = 1
    margin: int = 1  # These are the successes beyond those that were needed.


class Amount(Frozen):
    """For example, this is 2, or 1 for every 2 successes, or half of the user's Glory."""

    number: Number = 1
    trait: Name = ""
    halved: bool = False  # The trait is halved, rounding up.
    per: Literal["successes", "margin"] | None = None
    every: Annotated[int, Field(ge=1, le=9)] = 1

    def worth(self, success: Success, rating_of: RatingOf) -> int:
        rating = rating_of(self.trait) if self.trait else 1
        times: int = getattr(success, self.per) // self.every if self.per else 1
        amount = self.number * ((rating + 1) // 2 if self.halved else rating) * times
        return max(-MOST_AMOUNT, min(MOST_AMOUNT, amount))


class Clause(Frozen):
    """A clause is one part of a power's effect."""

    does: Literal[
        "change", "wound", "roll damage", "heal", "regain", "gain", "lose", "impose", "end", "cross"
    ]
    amount: Amount = Amount()
    change: Change | None = None  # Its own amount is filled in when the power is used.
    of: Name = ""  # This is the kind of damage, the pool, the condition or the world crossed to.
    on_user: bool = False  # It lands on the user, whoever the target is.
    always: bool = False

    @property
    def harms(self) -> bool:
        if self.change:
            return self.change.replace(amount=self.amount.number).harms
        return self.does in ("wound", "roll damage", "lose", "impose")


class Duration(Frozen):
    """With neither a span nor rounds, a change lasts for the scene and a condition as usual."""

    span: Span | None = None
    rounds: Amount | None = None
    next_roll: bool = False
    always: bool = False


class Difficulty(Frozen):
    """This is a number, with the traits that are added to it or taken from it."""

    number: Number = 0
    traits: dict[Name, Literal[1, -1]] = Field(default_factory=dict, max_length=8)
    of_target: bool = False
    current: bool = False  # A pool counts the points that are left, and not its size.
    otherwise: Number | None = None  # This is for someone who has none of the traits.
    # If it is asked for, these are the usual answers.
    choices: dict[Name, Number] | None = Field(default=None, max_length=12)


class Plan(Frozen):
    cost: dict[Name, Annotated[int, Field(ge=1, le=MOST_AMOUNT)]] = Field(default_factory=dict)
    one_use: bool = False
    difficulty: Difficulty | None = None
    resist: Name = ""
    resist_at: Annotated[int, Field(ge=2, le=10)] | None = None
    clauses: Annotated[tuple[Clause, ...], Field(max_length=MOST_CHANGES)] = ()
    lasts: Duration = Duration()
    once_a: Span | None = None
    each_target: bool = False  # Its limit is counted apart for each target.
    # Each says what is wrong with some wording. Only an earlier release could have stored that.
    faults: tuple[str, ...] = ()

    @property
    def when_used(self) -> list[Clause]:
        return [clause for clause in self.clauses if not clause.always]

    @property
    def amounts(self) -> list[Amount]:
        return [*(each.amount for each in self.clauses), *filter(None, [self.lasts.rounds])]

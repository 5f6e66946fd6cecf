"""Blue Mountain has one kind of roll: d100 plus a bonus, read as one of seven levels."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.rules.base.model import Word
from bot.rules.base.text import numeral, term
from bot.rules.dice.dice import D100, Draw, Face, d
from bot.rules.dice.outcomes import Named, Tone
from bot.rules.engine.context import RuleContext
from bot.rules.sheets.house_rules import HouseRule
from bot.rules.sheets.sheet import Sheet

OPEN_ENDED = HouseRule("open_ended", "Whether a d100 of 1–5 or 96–100 rolls on", ("on", "off"))

Terms = Sequence[tuple[int, str]]


class Level(Word):
    ABSOLUTE_SUCCESS = "absolute_success"
    SUCCESS = "success"
    NEAR_SUCCESS = "near_success"
    PARTIAL_SUCCESS = "partial_success"
    FAILURE = "failure"
    ABSOLUTE_FAILURE = "absolute_failure"
    BLUNDER = "blunder"


SUCCESSES = (Level.ABSOLUTE_SUCCESS, Level.SUCCESS)
UNDECIDED = (Level.NEAR_SUCCESS, Level.PARTIAL_SUCCESS)
# A pulled blow has this modifier to strike, and does this percentage of its damage.
PULLED = {Level.NEAR_SUCCESS: (-50, 50), Level.PARTIAL_SUCCESS: (-25, 75)}
_LOWEST_TOTAL = {
    Level.ABSOLUTE_SUCCESS: 176,
    Level.SUCCESS: 111,
    Level.NEAR_SUCCESS: 91,
    Level.PARTIAL_SUCCESS: 76,
    Level.FAILURE: 6,
    Level.ABSOLUTE_FAILURE: -24,
}
_TONES = dict.fromkeys(SUCCESSES, Tone.GOOD) | dict.fromkeys(UNDECIDED, Tone.TENSE)
_TONES |= dict.fromkeys((Level.ABSOLUTE_FAILURE, Level.BLUNDER), Tone.BOTCH)
LEVELS = Named(
    {level: (level.label, _TONES.get(level, Tone.BAD)) for level in Level},
    {"near": Level.NEAR_SUCCESS, "partial": Level.PARTIAL_SUCCESS},
)


def level_of(total: int) -> Level:
    for level, lowest in _LOWEST_TOTAL.items():
        if total >= lowest:
            return level
    return Level.BLUNDER


@dataclass(frozen=True)
class OpenD100:
    """On 96–100, roll again and add. On 1–5, roll again and subtract. Keep going on 96–100."""

    bonus: int

    def throw(self, draw: Draw) -> int:
        total = face = draw(d(100)).value
        direction = 1 if face >= 96 else -1 if face <= 5 else 0
        while direction:
            face = draw(d(100)).value
            total += direction * face
            if face < 96:
                break
        return total

    def show(self, faces: Sequence[Face]) -> str:
        values = [face.value for face in faces]
        return "d100 " + (" − " if values[0] <= 5 else " + ").join(map(str, values))

    def weights(self) -> Mapping[int, int]:
        return _pooled_weights(self.bonus)


@lru_cache(maxsize=64)  # A character keeps the same few bonuses.
def _pooled_weights(bonus: int) -> dict[int, int]:
    """Every total past either end of the table reads the same, so each end is pooled."""
    low, high = -25 - bonus, 176 - bonus
    totals = _open_weights(depth=max(high, 5 - low) // 96 + 1)
    pooled = {total: weight for total, weight in totals.items() if low < total < high}
    pooled[low] = sum(weight for total, weight in totals.items() if total <= low)
    pooled[high] = totals.total() - sum(pooled.values())
    return {total: weight for total, weight in pooled.items() if weight}


@cache
def _open_weights(depth: int) -> Counter[int]:
    """Weigh each total with up to `depth` extra dice. This is exact as far as those can reach."""
    extra = Counter(range(1, 101))
    for _ in range(depth - 1):
        longer = Counter(dict.fromkeys(range(1, 96), extra.total()))
        for face in range(96, 101):
            longer.update({face + rest: weight for rest, weight in extra.items()})
        extra = longer
    totals = Counter(dict.fromkeys(range(6, 96), extra.total()))
    for face, direction in [*((f, -1) for f in range(1, 6)), *((f, 1) for f in range(96, 101))]:
        totals.update({face + direction * rest: weight for rest, weight in extra.items()})
    return totals


def roll_level(ctx: RuleContext[Sheet], id: str, title: str, terms: Terms) -> Level:
    bonus = sum(value for value, _ in terms)
    named = " ".join(term(value, reason) for value, reason in terms)
    open_ended = OPEN_ENDED.of(ctx.now.house) == "on"
    return ctx.roll(
        id,
        title,
        OpenD100(bonus) if open_ended else D100,
        lambda roll: level_of(roll + bonus),
        LEVELS,
        lambda roll: f"{named} = {numeral(roll + bonus)}",
    ).outcome

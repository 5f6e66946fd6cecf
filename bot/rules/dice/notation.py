"""`/roll` reads dice notation as one or more rolls, and then a comment."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from parsy import ParseError, peek, regex, seq

from bot.rules.base.errors import Refusal
from bot.rules.base.text import quoted, tidy
from bot.rules.dice.expression import MAX_SHOWN, Expression
from bot.rules.dice.grammar import NUMBER, ROLL, WORD_ENDS, Names, RollText, token
from bot.rules.dice.handful import MAX_DICE

MAX_ROLLS = 20
EXAMPLES = "Try 3d6+2, d%, 4d6kh3, 3d6! or 7d10>=6, and put # before a comment."

_AS_TYPED = str.maketrans({"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<="})
_DICE_TERM = re.compile(r"(?:(?<![^\W\d_])|(?<=[0-9]x))d(?:[0-9%]|f(?![^\W\d_]))", re.I)

# The x must touch its number: 6x 4d6 is six rolls, and 6 x 4d6 is a product.
_TIMES = (token("") >> NUMBER << regex(r"[x×](?= ?(\(|[0-9]*d[0-9%f]))", re.I)).optional(1)
_BETWEEN = token("[,;]") | regex(" ") << peek(regex(r"[0-9]*d[0-9%]|[0-9]+(df|[x×])", re.I))
_ROLLS = seq(_TIMES, ROLL).sep_by(_BETWEEN, min=1)

# Arithmetic that was not understood must not pass for a comment, even after a [label].
_NOT_A_COMMENT = re.compile(r"[-+*/×÷^%!<>=().,;]|\d|[xd] ?[\d%]|(\[[^]]*\] ?)+[-+*/×<>=]", re.I)
# A modifier from Dice Maiden, Avrae, Roll20 or Foundry must not pass for a comment either.
_MODIFIERS = (
    "adv|dis|advantage|disadvantage|b|c|cf|cs|d|df|dh|dl|ds|e|f|ie|ir|irg|k|kh|kl|km|m|ms|mt|nr|p|"
    "ph|pl|r|ra|rg|ro|rr|s|sa|sd|sf|t|tl|ul|x|xo|cpr|fitd|gb|gbs|hsh|hsk|hsn|mnm|wng|ww|wwc"
)
# These are words too, so count only alone or before a number: "I attack", "max damage".
_MODIFIERS_OR_WORDS = "alien|even|i|ma|max|mi|min|odd|wit"
_MODIFIER = re.compile(
    rf"^(?:{_MODIFIERS}){WORD_ENDS}\S*"
    rf"|^(?:{_MODIFIERS_OR_WORDS})(?:$| ?[-+<>=0-9]\S*)"
    r"|(?<= )(?:adv|dis)(?!\S)",  # Avrae finds these anywhere.
    re.I,
)


@dataclass(frozen=True)
class Rolls:
    expressions: tuple[Expression, ...]
    comment: str
    dice: str  # This is the text before the comment.


def has_dice(text: str) -> bool:
    return bool(_DICE_TERM.search(tidy(text).partition("#")[0]))


def parse(text: str, names: Names | None = None) -> Rolls:
    typed = RollText(_as_typed(text))
    typed.names = names
    try:
        repeated, rest = _ROLLS.parse_partial(typed)
    except ParseError:
        raise Refusal(f"{quoted(text)} is not a roll. {EXAMPLES}") from None
    comment = _comment_in(rest)
    counts = [times for times, _ in repeated]
    if not all(counts) or sum(counts) > MAX_ROLLS:
        raise Refusal(f"One command can make from 1 to {MAX_ROLLS} rolls.")
    expressions = [expression for times, expression in repeated for _ in range(times)]
    if not all(expression.handfuls for expression in expressions):
        where = "a roll with no dice" if has_dice(text) else "no dice"
        raise Refusal(f"{quoted(text)} has {where} in it. {EXAMPLES}")
    handfuls = [handful for expression in expressions for handful in expression.handfuls]
    for handful in handfuls:
        handful.refuse_if_unsound()
    if sum(handful.count for handful in handfuls) > MAX_DICE:
        raise Refusal(f"One command can roll at most {MAX_DICE:,} dice.")
    share = MAX_SHOWN // len(expressions)
    shown = tuple(replace(each, most_shown=share) for each in expressions)
    return Rolls(shown, comment, typed[: len(typed) - len(rest)])


def with_comment(text: str, comment: str) -> str:
    """Keep the dice in a typed roll, and replace its comment."""
    # Erasure cannot refuse, and the log has comments that would now be refused as modifiers.
    words = _as_typed(text).partition("#")[0].split()
    while words:
        dice = " ".join(words)
        with suppress(Refusal):
            return f"{dice.removesuffix(parse(dice).comment).rstrip()} # {comment}"
        words.pop()
    return f"# {comment}"


def _as_typed(text: str) -> str:
    return tidy(text).translate(_AS_TYPED)


def _comment_in(rest: str) -> str:
    unmarked = rest.partition("#")[0].strip()
    if modifier := _MODIFIER.search(unmarked):
        raise Refusal(
            f"{quoted(modifier[0])} looks like a modifier, and cannot be used there. Straight "
            "after the dice, use kh3, kl1, dh1, dl1, !, ie9, r1, ir1, t8, f1, adv or dis. "
            "Put # before a comment."
        )
    if rest[:1] not in ("", " ", "#") or _NOT_A_COMMENT.match(unmarked):
        raise Refusal(f"The roll stops making sense at {quoted(rest)}. {EXAMPLES}")
    return rest.strip().removeprefix("#").strip()

"""A typed roll is read by this grammar. The text is tidied first, so a gap is one space."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any, NoReturn

from parsy import Parser as MadeParser
from parsy import Result, fail, generate, peek, regex, seq, success

from bot.rules.base.errors import Refusal
from bot.rules.dice.expression import (
    Bracketed,
    Chain,
    Expression,
    Negated,
    Rating,
    Target,
    handfuls_in,
    with_handfuls,
)
from bot.rules.dice.handful import FATE, Condition, Handful, Rerolling, Selection

MAX_CONSTANT = 1_000_000
MAX_DEPTH = 10

# "x-ray", "d'Artagnan" and "e.g." do not end at their first letter.
WORD_ENDS = r"(?![-'’.]?[^\W\d_])"

Parser = Any  # The parsy library has no types.

_KINDS = {
    "reroll": "reroll",
    "explodes_from": "explosion",
    "select": "keep or drop",
    "success": "target",
    "failure": "failure number",
}
_SIGNS = {"-": "−", "*": "×", "x": "×", "//": "/"}


# Given a roll and where a name begins in it, this gives its rating and where the name ends.
Names = Callable[[str, int], tuple[Rating, int] | None]


class RollText(str):
    """The grammar is built once, so the text carries the names that it may use."""

    names: Names | None = None


def _rating(text: RollText, start: int) -> Any:
    if text.names and text[start : start + 1].isalpha() and (found := text.names(text, start)):
        return Result.success(found[1], found[0])
    return Result.failure(start, "a name")


def token(pattern: str) -> Parser:
    return regex(rf" ?({pattern})", re.I, group=1).map(str.lower)


def _touching(pattern: str) -> Parser:
    return regex(pattern, re.I).map(str.lower)


# The digits are limited because int() rejects thousands of digits, and no command is this long.
NUMBER = regex("[0-9]{1,200}").map(int)
_GAP = regex(" ?")
_COMPARISON = "[<>]=?|==?"
_COMPARE = token(_COMPARISON).map(lambda sign: sign.replace("==", "="))
_ADVANTAGE = token(rf"(?:adv|dis|disadv)(?:antage)?(?![0-9]){WORD_ENDS}").map(
    lambda word: "kh" if word.startswith("adv") else "kl"
)


def _condition(word: str, unsigned: str) -> Parser:
    """Read a modifier and its faces. `unsigned` is the comparison to use if none is typed."""
    compare = _touching("[<>]=?|=").optional(unsigned)
    return token(word) >> seq(compare, NUMBER).combine(Condition)


def _selection(word: str, amount: int) -> Selection:
    word = word.strip()
    return Selection({"k": "kh", "d": "dl"}.get(word, word), amount)


# A bare `k` or `d` must touch its dice: after a space it could begin a comment, or more dice.
# Avrae's k>3 keeps every die over 3, so it must not be read as keeping one.
_SELECT = seq(
    _touching(r"[kd][hl](?![a-z])|k(?![a-z]|[<>][0-9])|d(?=[0-9])")
    | _touching(r" (k[hl]?|d[hl])(?=[0-9])| d(?=1(?![0-9]))"),
    NUMBER.optional(1),
).combine(_selection)
# Dice Maiden's r2 and ir2 take in the 1s. Avrae's ro2 and rr2 mean 2s alone.
_ONCE = _condition("ro", "=") | _condition("r", "<=")
_REPEATEDLY = _condition("rr", "=") | _condition("ir", "<=")
_MODIFIER = (
    _SELECT.tag("select")
    | _ONCE.map(lambda when: Rerolling(when, once=True)).tag("reroll")
    | _REPEATEDLY.map(lambda when: Rerolling(when, once=False)).tag("reroll")
    | (token("ie") >> NUMBER).tag("explodes_from")
    | (_condition("tl", "<=") | _condition("t", ">=")).tag("success")
    | _condition("f", "<=").tag("failure")
)
_EXPLODES = token(f"!(?![!=])|ie{WORD_ENDS}")
_COUNTED = seq(_COMPARE, _GAP >> NUMBER).combine(Condition).tag("success")


def _handful(counting: bool) -> Parser:
    """With `counting`, a comparison after the dice belongs to each die and not to the total."""

    def dice() -> Generator[Parser, Any, Handful]:
        count = yield NUMBER.optional(1)
        sides = yield _touching("d") >> (NUMBER | regex("%").result(100) | _touching("f"))
        handful = Handful(count, FATE.sides, fate=True) if sides == "f" else Handful(count, sides)
        modifier = _MODIFIER | _EXPLODES.result(handful.sides).tag("explodes_from")
        for kind, value in (yield (modifier | _COUNTED if counting else modifier).many()):
            if getattr(handful, kind) is not None:
                raise Refusal(f"Dice can have only one {_KINDS[kind]}.")
            handful = replace(handful, **{kind: value})
        # At the end of a roll it is left to `_with_advantage`: 1d20+1d4 adv means the d20.
        if keep := (yield (_ADVANTAGE << peek(token("[-+*×/<>=)]"))).optional()):
            handful = handful.with_advantage(keep)
        if following := (yield peek(seq(_touching("x| d"), NUMBER)).optional()):
            _refuse_if_ambiguous(handful, *following)
        return handful

    return generate(dice)


def _refuse_if_ambiguous(handful: Handful, letter: str, number: int) -> None:
    """Foundry explodes with 5d10x10, and Dice Maiden drops with 8d6 d4."""
    if letter == "x" and handful.has_face(number):
        raise Refusal(
            f"x{number} could multiply or explode. Write *{number} to multiply, or ! to explode."
        )
    if letter == " d" and number < handful.count:
        raise Refusal(
            f"d{number} could drop dice or be another roll. Write dl{number} or 1d{number}."
        )


def _constant(number: int) -> int:
    if number > MAX_CONSTANT:
        raise Refusal(f"A number in a roll can be at most {MAX_CONSTANT:,}.")
    return number


def _too_deep(_: str) -> NoReturn:
    raise Refusal(f"Brackets can go at most {MAX_DEPTH} deep.")


def _chain(part: Parser, signs: str) -> Parser:
    sign = token(signs).map(lambda typed: _SIGNS.get(typed, typed))
    return seq(part, seq(sign, part).map(tuple).many()).combine(
        lambda first, rest: Chain(first, tuple(rest)) if rest else first
    )


def _arithmetic(counting: bool, depth: int = 0) -> Parser:
    bracketed = token(r"\(")
    if depth < MAX_DEPTH:
        bracketed >>= _arithmetic(counting=True, depth=depth + 1).map(Bracketed) << token(r"\)")
    else:
        bracketed = bracketed.map(_too_deep)
    operand = bracketed | _GAP >> (_handful(counting) | NUMBER.map(_constant) | MadeParser(_rating))
    signed = token("-") >> operand.map(Negated) | token(r"\+?") >> operand
    return _chain(_chain(signed, r"[*×]|//?|x(?= ?[0-9(]| d[0-9%])"), "[-+]")


_TOTAL = _arithmetic(counting=False)
_COUNTING = _arithmetic(counting=True)
# What follows shows that the comparison was a pool's: 1d10>=6+2d10>=8, 1d10>=6f1.
_MORE_OF_A_POOL = token(f"{_COMPARISON}|f[<>=]*[0-9]")
_AGAINST_A_TARGET = seq(_TOTAL, seq(_COMPARE, _TOTAL).combine(Target)).combine(
    Expression
) << _MORE_OF_A_POOL.should_fail("a total")


def _is_a_pool(expression: Expression) -> bool:
    """A pool compares several dice with one of their faces. In 7d10>=6+1 the 1 is a success."""
    assert expression.target
    dice, face = expression.term, expression.target.term
    if isinstance(face, Chain) and face.rest[0][0] in "+−":
        face = face.first
    return (
        isinstance(dice, Handful)
        and not (dice.gives_one_face or dice.fate or dice.success)
        and isinstance(face, int)
        and dice.has_face(face)
    )


def _with_advantage(expression: Expression, keep: str | None) -> Expression:
    if not keep:
        return expression
    handfuls = handfuls_in(expression.term)
    meant = [handful for handful in handfuls if handful.sides == 20] or handfuls
    if len(meant) != 1:
        raise Refusal("It is not clear which die adv or dis is for. Write 2d20kh1 or 2d20kl1.")
    doubled = meant[0].with_advantage(keep)
    term = with_handfuls(expression.term, lambda each: doubled if each is meant[0] else each)
    return replace(expression, term=term)


ROLL = seq(
    _AGAINST_A_TARGET.bind(lambda roll: fail("a total") if _is_a_pool(roll) else success(roll))
    | _COUNTING.map(Expression),
    _ADVANTAGE.optional(),
).combine(_with_advantage)

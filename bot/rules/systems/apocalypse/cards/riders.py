"""A rider is something that a card does besides damage. It is written as a power's effect is."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.rules.base.errors import Refusal
from bot.rules.base.model import Word
from bot.rules.base.text import label_of, quoted
from bot.rules.sheets.clauses import clauses_in, read_clause
from bot.rules.sheets.effects import Change
from bot.rules.sheets.plans import Amount, Clause


class Lasts(Word):
    THIS_ROUND = "this round"
    NEXT_ROUND = "next round"
    COMBAT = "combat"
    UNTIL_HEALED = "until healed"

    @property
    def phrase(self) -> str:
        return "for this combat" if self is Lasts.COMBAT else self.value


_OWN_END = re.compile(rf" (?:for )?(?:the |this )??({'|'.join(Lasts)})$")
_DODGES = re.compile(r"you dodge (?:([1-9]) attacks?|every attack)")


class Rider(NamedTuple):
    clause: Clause
    lasts: Lasts | None
    words: str

    def __str__(self) -> str:
        words = self.words.removeprefix("you ").removeprefix("you: ")
        if self.clause.does == "impose":
            words = label_of(words)
        lasting = self.lasts and self.clause.does in ("change", "impose")
        when = f" {self.lasts.phrase}" if self.lasts and lasting else ""
        if self.clause.on_user:
            return f"you {'are ' * _is_a_state(self.clause)}{words}{when}"
        return f"target {words}{when}"


def _is_a_state(clause: Clause) -> bool:
    return clause.does == "impose" or bool(clause.change and clause.change.what == "most dice")


@lru_cache(maxsize=2_048)
def riders_in(text: str, lasts: Lasts | None) -> tuple[Rider, ...]:
    """A part that ends in a length of time has that, in place of the card's `lasts`."""
    riders = []
    for part in clauses_in(text):
        words, own, *_ = [*_OWN_END.split(part), ""]
        riders.append(Rider(_clause(words), Lasts(own) if own else lasts, words))
    return tuple(riders)


def _clause(words: str) -> Clause:
    if dodges := _DODGES.fullmatch(words):
        amount, change = Amount(number=int(dodges[1] or 0)), Change(what="dodges")
        return Clause(does="change", amount=amount, change=change, on_user=True)
    clause = read_clause(words)
    if clause.always or clause.amount.per or clause.amount.trait:
        raise Refusal(f"a card takes plain numbers and is never always on, unlike {quoted(words)}.")
    if clause.does in ("wound", "roll damage"):
        raise Refusal(f"a card's damage goes in the damage column, so leave out {quoted(words)}.")
    return clause

"""A rating that has no field may be a trait or a pool of the character's own, or a Gift."""

import re
from collections.abc import Callable

from bot.rules.base.text import NAME_LIMIT, fold, quoted, slug
from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.full_sheet import MOST_OWN_POOLS, MOST_OWN_TRAITS
from bot.rules.sheets.reader.findings import Findings
from bot.rules.sheets.reader.lists import add_belonging
from bot.rules.sheets.reader.ratings import Rating
from bot.rules.sheets.reader.vocabulary import OTHER_LABELS, TRAIT_HEADINGS
from bot.rules.sheets.resources import MOST_IN_A_POOL

_A_POOL = re.compile(r"\b(?:points|pool|mana|mp)$")
_NOT_TRAITS = re.compile(
    r"\b(?:level|page|pg|session|chapter|born|created|year|total|spent|earned|difficulty|diff|cost"
    r"|bruised|hurt|injured|wounded|mauled|crippled|incapacitated|homid|glabro|crinos|hispo|lupus"
    r"|he|she|they|i|was|is|has|had|at|in|for|with|aged|damage|initiative|soak|version)\b"
)


class OwnRatings:
    def __init__(self, found: Findings, read_brackets: Callable[[str, Rating], None]) -> None:
        self._found, self._known, self._read_brackets = found, found.known, read_brackets
        self._unknown: list[tuple[int, Rating, bool]] = []  # They wait for the paragraph's end.
        self.beside_traits = False

    def hold(self, rating: Rating, *, headed: bool) -> None:
        self._unknown.append((self._found.line, rating, headed))

    def end_paragraph(self) -> None:
        """What an unknown name stands for depends on the company that it keeps."""
        found, dotted, now = self._found, bool(self._known.grouped), self._found.line
        unheaded = [rating for _, rating, headed in self._unknown if not headed]
        # Gifts have long names, and unlike a run of Lores they begin with different words.
        phrases = len({r.name.split()[0] for r in unheaded if " " in r.name and 0 < r.value < 7})
        gifts = dotted and not self.beside_traits and phrases > max(1, len(unheaded) / 2)
        for found.line, rating, headed in self._unknown:
            plain = fold(rating.name)
            is_a_label = self._known.is_a_label(plain) and not self._known.may_be_a_trait(plain)
            no_trait = is_a_label or slug(plain) in OTHER_LABELS | TRAIT_HEADINGS
            if gifts and not headed and not no_trait:
                found.remark("Took a list of names and levels with no heading as Gifts.")
                given = {"name": rating.name, "level": rating.value, "kind": PowerKind.GIFT}
                add_belonging(found, self._known.listings["gift"], given, rating.text)
            elif (
                (no_trait and not rating.before)
                or (_NOT_TRAITS.search(plain) and not rating.dots)
                or not self._add_own(rating, sure=headed or self.beside_traits or not dotted)
            ):
                found.keep(rating.text)
            elif not headed:
                found.remark(f"Took {quoted(rating.text)} as a rating of their own.")
        found.line, self._unknown, self.beside_traits = now, [], False

    def _add_own(self, rating: Rating, *, sure: bool) -> bool:
        values, name = self._found.values, f"{rating.before} {rating.name}".strip()
        traits, pools = values.get("own_traits", {}), values.get("own_pools", {})
        if len(name) > NAME_LIMIT or len(name.split()) > 4 or not name[0].isalpha():
            return False
        if slug(name) in map(slug, (*traits, *pools)):
            return False
        size = max(rating.value, rating.of or 0)
        if _A_POOL.search(fold(name)) or (rating.of and not self._known.grouped):
            if not 0 < size <= MOST_IN_A_POOL or len(pools) == MOST_OWN_POOLS:
                return False
            values["own_pools"] = pools | {name: size}
            if rating.of is not None and (spent := abs(rating.of - rating.value)):
                values.setdefault("own_pools_spent", {})[name] = spent
                self._found.remark(f"Took {quoted(rating.text)} as {size - spent} left of {size}.")
        elif rating.value in self._known.own_ratings and len(traits) < MOST_OWN_TRAITS:
            if not (sure or rating.dots):
                return False
            values["own_traits"] = traits | {name: rating.value}
        else:
            return False
        self._read_brackets(name, rating._replace(before=""))
        return True

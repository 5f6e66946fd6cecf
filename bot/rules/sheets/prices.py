"""A system's prices say what experience buys in it."""

from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.rules.sheets.belongings import PowerKind
from bot.rules.sheets.full_sheet import FullSheet
from bot.rules.sheets.powers import Power

S = TypeVar("S", bound=FullSheet)


class Price(NamedTuple):
    xp: int
    why: str = ""  # This shows the arithmetic, as in "level 2 × 3".


class Prices(Generic[S]):
    """Each method gives None if the player must name the price, and refuses what is barred.

    A system with no price list uses this class as it is.
    """

    # A name that is in no library can be bought as one of these, or as the sheet's usual power.
    unlisted: ClassVar[tuple[PowerKind, ...]] = ()
    in_dots: ClassVar[tuple[PowerKind, ...]] = ()  # These powers are raised a dot at a time.

    def of_dot(self, sheet: S, trait: str, rating: int) -> Price | None:
        """Price the one step that takes a trait up to this rating."""
        return None

    def of_specialty(self, sheet: S, trait: str) -> Price | None:
        return None

    def of_power(self, sheet: S, power: Power) -> Price | None:
        """A power from a library is an `Entry`. For a power `in_dots`, this prices one dot."""
        return None

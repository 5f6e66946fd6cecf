"""A caller is who asks and from where, and their rights say what they may do."""

from dataclasses import dataclass

from bot.rules.base.errors import Refusal
from bot.rules.sheets.character import Character


@dataclass(frozen=True)
class Caller:
    server: int
    user: int
    places: tuple[int, ...]  # The channel comes first, then a thread's parent, then the category.
    interaction: int = 0
    roles: frozenset[int] = frozenset()
    manager: bool = False  # The member has the Manage Server permission.
    name: str = ""

    @property
    def channel(self) -> int:
        return self.places[0]


@dataclass(frozen=True)
class Rights:
    user: int
    gm: bool
    sheets_are_the_gms: bool  # A house rule lets only GMs change sheets.

    def require_gm(self, doing: str) -> None:
        if not self.gm:
            raise Refusal(
                f"Only a GM can {doing}. A GM has Manage Server, or the role set with /gm role."
            )

    def controls(self, character: Character) -> bool:
        return self.gm or (character.owner == self.user and not character.npc)

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            whose = "a GM" if character.npc else "its owner or a GM"
            raise Refusal(f"{character.name} is not yours. Only {whose} can do that.")

    def require_sheet_rights(self, character: Character | None = None) -> None:
        if self.sheets_are_the_gms:
            self.require_gm("make, edit, import or delete sheets at this table")
        # This applies even after leaving the combat, since they could come back.
        if character and character.seat:
            self.require_gm(f"edit or delete {character.name} during a combat")

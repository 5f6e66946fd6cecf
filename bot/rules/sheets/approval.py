"""Where a table approves sheets, a character is a draft until a GM has looked at it."""

from enum import StrEnum

from bot.rules.base.action import AnyAction
from bot.rules.base.model import Frozen


class Stage(StrEnum):
    APPROVED = "approved"
    DRAFT = "draft"
    SUBMITTED = "submitted"


class Spend(Frozen):
    """A spend of XP that its player has confirmed waits for a GM."""

    asked_in: int  # This is the number of the action that asked for it.
    action: AnyAction
    buys: str  # This is the same for two spends on one thing, whatever their prices.
    price: int
    in_words: str  # This is how its rule reports it, with the price.


class Approval(Frozen):
    stage: Stage = Stage.APPROVED
    submitted_in: int = 0  # This is an action's number, while the sheet waits.
    spends: tuple[Spend, ...] = ()
    # These actions sent something back. Their notes stay in the log, where erasure finds them.
    sent_back_in: tuple[int, ...] = ()

    @property
    def is_a_draft(self) -> bool:
        return self.stage is not Stage.APPROVED

    @property
    def waiting(self) -> list[int]:
        """List the actions that asked for something which no GM has answered, oldest first."""
        return [*filter(None, [self.submitted_in]), *(each.asked_in for each in self.spends)]

    def spend(self, asked_in: int) -> Spend | None:
        return next((each for each in self.spends if each.asked_in == asked_in), None)

    def without(self, asked_in: int) -> "Approval":
        """Stop waiting for an answer to that action. A submitted sheet is then a draft again."""
        if asked_in == self.submitted_in:
            return self.replace(stage=Stage.DRAFT, submitted_in=0)
        return self.replace(spends=tuple(e for e in self.spends if e.asked_in != asked_in))

    def lines(self) -> list[str]:
        """Say where the sheet stands. One that is approved, with nothing waiting, has no lines."""
        lines = {
            Stage.APPROVED: [f"Waiting for a GM: {each.in_words}." for each in self.spends],
            Stage.DRAFT: ["A draft. Where sheets are approved, /sheet submit asks a GM."],
            Stage.SUBMITTED: ["Submitted, and waiting for a GM."],
        }[self.stage]
        if self.sent_back_in and self.stage is not Stage.SUBMITTED:
            lines.append(f"Sent back in #{self.sent_back_in[-1]}. /sheet submit has the GM's note.")
        return lines


DRAFT = Approval(stage=Stage.DRAFT)

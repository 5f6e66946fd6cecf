"""A reading is what a file or a stat block says, before it is made into a sheet."""

from dataclasses import dataclass, field
from typing import Any

from bot.rules.base.errors import Refusal, validated
from bot.rules.sheets.sheet import Sheet


@dataclass
class Reading:
    name: str = ""
    # The keys are the sheet's fields. A resource is under its own name, and holds its maximum.
    values: dict[str, Any] = field(default_factory=dict)
    current: dict[str, int] = field(default_factory=dict)  # These are the points left.
    remarks: list[str] = field(default_factory=list)  # Each tells the player of one guess.
    passed_over: list[str] = field(default_factory=list)  # This text has no field.
    fault: Refusal | None = None  # Only the first fault is kept.

    def sheet(self, model: type[Sheet]) -> Sheet:
        if self.fault:
            raise self.fault
        full = model.new(self.values)
        return validated(model, dict(full) | self.current)

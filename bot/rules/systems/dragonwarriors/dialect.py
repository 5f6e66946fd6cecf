"""Dragon Warriors stat blocks write some figures in their own way."""

from bot.rules.sheets.dialect import Dialect
from bot.rules.systems.dragonwarriors.gear import arms_in

DIALECT = Dialect(figures_in=arms_in)

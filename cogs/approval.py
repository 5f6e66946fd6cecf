"""These commands submit a sheet for approval, and review what has been submitted."""

from cogs.base import Cog


class SubmitCommands(Cog):
    pass


class ReviewCommands(Cog):
    pass

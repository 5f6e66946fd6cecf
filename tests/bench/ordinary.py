"""The everyday commands that are timed in a long campaign and in a short one."""

from tests.bench.measures import manager, timed
from tests.support.characters import OPTIONS
from tests.support.loopback import Member


class _Stopwatch:
    """A refusal is quick at any size, so each reply must have words that show its work was done."""

    def __init__(self, discord):
        self.discord, self.times = discord, {}

    async def command(self, name, says, who, command, /, **options):
        return self._note(name, says, await timed(self.discord, who, command, **options))

    async def press(self, name, says, who, reply, label):
        return self._note(name, says, await self.discord.click(who, reply, label))

    def _note(self, name, says, reply):
        assert says in reply.text, f"{name}: {reply.text}"
        self.times[name] = reply.answered_s
        return reply


async def one_of_each(discord, players):
    """Give each command's time, leaving the sheets as they were but for their XP."""
    watch, gm = _Stopwatch(discord), manager()  # One GM for every pass would pass the rate limit.
    await _play(watch, gm, *players[:2])
    await _advance(watch, gm, players[1])
    await _approve(watch, gm)
    return watch.times


async def _play(watch, gm, player, other):
    run, reader = watch.command, Member(manager().id, "reader")  # A recap counts as 30 commands.
    await run("`/roll`", "1d20", player, "roll", dice="d20")
    await run("`/gm override`", "overridden", gm, "gm override", outcome="7")
    await run("`/wound`", "Takes 1", player, "wound", amount=1)
    await run("`/gm undo`", "Took back", gm, "gm undo")
    await run("`/gm time scene`", "A new scene", gm, "gm time", passed="scene")
    await run("undoing a scene", "A new scene", gm, "gm undo")
    await run("`/log`", "Took back", player, "log")
    await run("`/log character`", "Wolf 0 · Wound", player, "log", character="Wolf 0")
    await run("another's `/log character`", "Wolf 0 · Wound", other, "log", character="Wolf 0")
    await run("`/sheet show`", "Primal Urge", player, "sheet show")
    await run("`/gm scene`", "Played here", gm, "gm scene")
    await run("`/gm scene remove`", "Wolf 1 leaves", gm, "gm scene", remove="Wolf 1")
    await run("`/gm scene add`", "Wolf 1 enters", gm, "gm scene", add="Wolf 1")
    await run("`/gm call`", "Wolf 1 · Roll", gm, "gm call", pool="1d6")
    await run("`/log view:recap`", "Another fight", reader, "log", view="recap")
    await run("`/gm time days:7`", "7 nights pass", gm, "gm time", passed="night", days=7)
    await run("undoing a night", "7 nights pass", gm, "gm undo")
    await run("`/combat start`", "Round 1", gm, "combat start")
    await run("`/combat join`", "Joins", player, "combat join")
    await run("`/round`", "Round 2", gm, "round")
    await run("`/combat end`", "The combat ends", gm, "combat end")


async def _advance(watch, gm, player):
    run = watch.command
    await run("`/gm award`", "+1 XP", gm, "gm award", xp=1)
    asked = await run("`/xp spend`", "costs 1 XP", player, "xp spend", trait="wits", price=1)
    await watch.press("confirming a spend", "Wits 2 → 3", player, asked, "Confirm")
    await run("undoing a spend", "Took back", gm, "gm undo")
    await run("`/xp log`", "Award", player, "xp log")
    await run("`/sheet check`", "creation check", player, "sheet check")


async def _approve(watch, gm):
    """The house rule is on only while a newcomer's sheet is made, approved and deleted."""
    run, newcomer = watch.command, Member(manager().id, "newcomer")
    await run("`/gm rules`", "approved", gm, "gm rules", rule="sheets", value="approved")
    cub = OPTIONS["apocalypse"] | {"name": "Cub"}
    await run("`/sheet new`", "Cub", newcomer, "sheet new apocalypse", **cub)
    asked = await run("`/sheet submit`", "Submit Cub as is?", newcomer, "sheet submit")
    await watch.press("submitting a sheet", "Submitted", newcomer, asked, "Submit")
    review = await run("`/gm review`", "1 of 1 · Cub", gm, "gm review")
    await watch.press("approving a sheet", "Approved", gm, review, "Approve")
    await timed(watch.discord, gm, "gm rules", rule="sheets", value="everyone")
    asked = await timed(watch.discord, newcomer, "sheet delete", character="Cub")
    await watch.press("`/sheet delete`", "Deleted", newcomer, asked, "Confirm")

"""The public messages of a random history, edited only when the bot says they are stale."""

from functools import partial

from bot.table.history.boards import see_board
from bot.table.history.exchanges import messages_showing
from bot.table.history.reading import log_of
from bot.table.history.visibility import anyone_in
from bot.table.queries.board import board_with_round
from bot.ui.redrawing import exchange_now
from bot.ui.render.board import board_replies

CHANNELS = (10, 11)


def _message(uow, number):
    reply = exchange_now(log_of(uow).heading(number), None, uow, plain=True)
    return reply.panels, [button.label for button in reply.buttons]


def _board(uow, channel):
    there = uow.at_table(channel, 0)
    if not (combat := there.changes.combat(channel)):
        return None
    seen = see_board(board_with_round(there, combat, 0), anyone_in(channel))
    reply = next(iter(board_replies(seen, plain=True)))
    return reply.panels, [button.label for button in reply.buttons]


class Shown:
    def __init__(self, history):
        self.history, self.messages, self.boards = history, {}, {}

    async def follow(self, entry):
        """Post or edit what the bot would after this action."""
        await self.history.look(partial(self._follow, entry, self.history.response))

    def _follow(self, entry, response, uow):
        stale = (each.number for n in response.stale for each in messages_showing(uow, n))
        for number in {entry.continues or entry.number, *(n for n in stale if n in self.messages)}:
            self.messages[number] = _message(uow, number)
        for channel in response.stale_boards:
            self.boards[channel] = _board(uow, channel)

    async def check(self):
        await self.history.look(self._check)

    def _check(self, uow):
        for number, (panels, buttons) in self.messages.items():
            debts = [line for line in panels[0] if " owes " in line]
            if debts or set(buttons) - {"GM's view", "Details", "Show the board"}:
                panels_now, buttons_now = _message(uow, number)
                assert buttons == buttons_now, f"#{number} shows {buttons}, not {buttons_now}"
                assert len(debts) == sum(" owes " in line for line in panels_now[0]), number
        for channel in CHANNELS:
            assert self.boards.get(channel) == _board(uow, channel), "a board is out of date"

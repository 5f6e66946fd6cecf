"""These functions draw a message that was sent earlier, as it should read now."""

from bot.store.repositories.log import Heading
from bot.store.repositories.messages import Posted, PostedBoard
from bot.table.history.boards import SeenBoard, see_board
from bot.table.history.exchanges import exchange_of, messages_showing, see_exchange
from bot.table.history.reading import log_of
from bot.table.history.visibility import Viewer, anyone_in, viewer_of
from bot.table.queries.board import board_with_round
from bot.table.unit_of_work import UnitOfWork
from bot.ui.render import exchanges
from bot.ui.render.board import board_replies
from bot.ui.render.reply import Reply, first_that_fits, notice

_OVER = "This combat is over."


def stored_messages(
    uow: UnitOfWork, number: int
) -> list[tuple[Heading, Posted | None, PostedBoard | None]]:
    """Find each message that shows an action, with the board of its channel."""
    stored, headings = uow.store.messages, messages_showing(uow, number)
    return [(h, stored.of_action(h.number), stored.board(h.channel_id)) for h in headings]


def exchange_now(heading: Heading, viewer: Viewer | None, uow: UnitOfWork, *, plain: bool) -> Reply:
    """`viewer` is the member who can see the message if it is private, and otherwise None."""
    there = uow.at_table(heading.channel_id, heading.table_id)
    seen = see_exchange(exchange_of(there, heading.number), viewer or anyone_in(heading.channel_id))
    if heading.secret and not viewer:
        footer = f"#{heading.number}"
        settled = "A secret action, since " + ("taken back." if heading.undone_by else "settled.")
        return exchanges.secret_notice(seen) or notice(settled, private=False, footer=footer)
    return first_that_fits(exchanges.exchange_reply(seen, plain=plain, private=bool(viewer)))


def board_now(posted: PostedBoard, uow: UnitOfWork) -> tuple[Reply, SeenBoard | None]:
    """Return the reply, and also the board itself unless its combat is over."""
    there = uow.at_table(posted.channel_id, posted.table_id)
    combat = there.changes.combat(posted.channel_id)
    if not combat or combat.id != posted.combat:
        return retired_board(posted, _OVER, uow), None
    seen = see_board(board_with_round(there, combat, posted.number), anyone_in(posted.channel_id))
    return first_that_fits(board_replies(seen, plain=posted.plain)), seen


def private_board_now(combat_id: int, number: int, uow: UnitOfWork, *, plain: bool) -> Reply:
    """Draw the board that came with a secret action, for the member who took it."""
    combat, viewer = uow.changes.combat(uow.caller.channel), viewer_of(uow)
    if combat and combat.id == combat_id:
        seen = see_board(board_with_round(uow, combat, number), viewer)
        return first_that_fits(board_replies(seen, plain=plain, private=True))
    heading = log_of(uow).heading(number)
    return exchange_now(heading, viewer, uow, plain=plain) if heading else notice(_OVER)


def retired_board(posted: PostedBoard, why: str, uow: UnitOfWork) -> Reply:
    """A board that was posted with a round goes on showing what that round did."""
    if heading := log_of(uow).heading(posted.number):
        return exchange_now(heading, None, uow, plain=posted.plain)
    return Reply([[why]], posted.plain, private=False)

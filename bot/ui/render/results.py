"""One action can need a reply, private follow-ups and notices in other channels."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.table.aftermath import TurnPasses
from bot.table.commands.request import Receipt
from bot.table.history.boards import SeenBoard, see_board
from bot.table.history.entry import Category
from bot.table.history.exchanges import just_played, see_exchange
from bot.table.history.seen_actions import see_action
from bot.table.history.seen_characters import see_character, see_sections
from bot.table.history.visibility import Viewer, anyone_in
from bot.table.queries.creation import left_to_do
from bot.table.service import Played, Reader
from bot.ui import ids
from bot.ui.components import Button
from bot.ui.render import actions, exchanges, notices
from bot.ui.render.board import board_replies, posted_with
from bot.ui.render.creation import with_next_step
from bot.ui.render.forms import TextForm
from bot.ui.render.markup import bold, escape, member
from bot.ui.render.reply import Reply, first_that_fits, notice
from bot.ui.render.status import section_lines, summary_lines

_AUDITED = (Category.SHEET, Category.OVERRIDE, Category.UNDO)


class Post(NamedTuple):
    """This is a message for another channel."""

    channel: int
    reply: Reply
    if_it_fails: str  # This is said privately to the member.


class Shows(NamedTuple):
    """This records what a message shows, so that it can be edited when that changes."""

    channel: int
    number: int  # This is the first action of its exchange, or 0.
    public_board: SeenBoard | None = None
    viewer: Viewer | None = None  # Only a private message has one.


@dataclass
class Response:
    reply: Reply
    stored: int | None = None  # This is the action that the reply announces.
    stands: bool = False  # Others were stored with it, so a late reply cannot take it back.
    form: TextForm | None = None  # It opens instead of the reply, if there is still time.
    follow_ups: list[Reply] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    shows: Shows | None = None
    public_notice: Reply | None = None  # This follow-up stands for a secret reply in public.
    redraw: Callable[[], Awaitable[Reply]] | None = None  # This draws a private view again.
    stale: Sequence[int] = ()
    stale_boards: Collection[int] = ()
    follows_combat: bool = False  # That view is also redrawn whenever the board is.
    combat_moved: bool = False
    spent: int = 0  # This is the action whose spent button was pressed.


def response_to(
    played: Played, reader: Reader, *, pressed_is_plain: bool | None = None
) -> Response:
    """`pressed_is_plain` is the style of the message that was pressed, or None for a command."""
    receipt, aftermath = played
    entry, channel, here = receipt.action.entry, receipt.action.channel, reader.viewer.channel
    in_place = bool(entry.continues) or receipt.on_the_board is not None
    public_plain = reader.plain or aftermath.plain or bool(in_place and pressed_is_plain)
    if receipt.on_the_board is not None:  # The board is everyone's, so it keeps its style.
        public_plain = bool(pressed_is_plain)

    def shown(*, private: bool) -> tuple[Reply, Shows]:
        viewer = reader.viewer if private else anyone_in(channel)
        plain = reader.plain or bool(in_place and pressed_is_plain) if private else public_plain
        replies, shows = _replies(played, viewer, plain=plain, private=private, in_place=in_place)
        mentions = () if private or in_place else aftermath.called
        boxed = in_place and not pressed_is_plain
        address = partial(
            replace,
            mentions=mentions,
            only_told=aftermath.only_told,
            replaces=in_place,
            in_components=boxed,
        )
        return first_that_fits(map(address, replies)), shows

    told = notices.of_overruling(receipt, reader.viewer, aftermath.called)
    if receipt.then:
        told.append((reader.viewer.channel, notices.next_step(receipt.then)))
    private = entry.secret or receipt.private or channel != here
    reply, shows = shown(private=private)
    response = Response(
        reply,
        entry.number if receipt.logged else None,
        stale=aftermath.stale,
        stale_boards=aftermath.stale_boards,
        combat_moved=aftermath.combat_moved,
    )
    response.shows = shows if receipt.logged and channel == here and not receipt.private else None
    if receipt.private:
        reply.footer = f"#{entry.number}" if receipt.logged else ""
    elif entry.secret:
        latest = see_exchange(just_played(receipt.action), anyone_in(channel))
        # A ruling's notice has what changed, so this is needed only for who must now answer.
        if (public := exchanges.secret_notice(latest)) and (public.buttons or not entry.ruling):
            public.mentions, public.only_told = aftermath.called, aftermath.only_told
            response.public_notice = None if entry.continues else public
            told.insert(0, (channel, public))
    elif channel != here:  # A ruling on what was played in another channel belongs there.
        reply.buttons, copy = [], shown(private=False)[0]
        told.insert(0, (channel, copy))
    elif entry.confidential and _has_more_for(reader.viewer, receipt):
        own = _without_repeats(replace(shown(private=True)[0], buttons=[]), public=reply)
        if checked := left_to_do(receipt.action):
            own = with_next_step(own, checked, is_new=bool(receipt.sheet))
        response.follow_ups.append(own)
    elif in_place and aftermath.called:  # An edit notifies no one.
        response.follow_ups.append(_ping(played))

    for where, message in told:
        if where == here:
            response.follow_ups.append(message)
        else:
            failed = f"The bot cannot post in <#{where}>, so tell them there yourself."
            response.posts.append(Post(where, message, failed))
    if reader.audit_channel and entry.category in _AUDITED:
        failed = "The bot could not post the copy in the audit channel. Tell a GM."
        response.posts.append(Post(reader.audit_channel, _audit(receipt), failed))
    return response


def _replies(
    played: Played, viewer: Viewer, *, plain: bool, private: bool, in_place: bool
) -> tuple[Iterable[Reply], Shows]:
    receipt, aftermath = played
    channel, own = receipt.action.channel, viewer if private else None
    if aftermath.board:
        seen = see_board(aftermath.board, viewer)
        shows = Shows(channel, posted_with(seen), None if private else seen, own)
        return board_replies(seen, plain=plain, private=private), shows
    exchange = see_exchange(aftermath.exchange, viewer)
    more = [] if in_place else _whose_turn(aftermath.turn)
    if receipt.sheet and private:
        more += summary_lines(see_character(receipt.sheet, viewer, {}), plain=plain)
        sections = see_sections(receipt.sheet, viewer)
        more += [line for section in sections for line in section_lines(section)]
    turn = aftermath.turn
    calls = turn and (aftermath.called or turn.together or not turn.to) and not in_place
    last = _next_steps(turn) if turn and calls else []
    replies = exchanges.exchange_reply(exchange, plain=plain, private=private, more=more, last=last)
    if receipt.sheet:  # A long sheet runs on into more messages, so that none of it is lost.
        replies = islice(replies, 1)
    return replies, Shows(channel, exchange.actions[0].number, viewer=own)


def _whose_turn(turn: TurnPasses | None) -> list[str]:
    if not turn:
        return []
    return [f"Next: {bold(turn.to.name)}." if turn.to else "Everyone has acted."]


def _next_steps(turn: TurnPasses) -> list[Button]:
    combat, round = turn.combat.id, turn.combat.round
    if not turn.to:
        return [Button("Next round", ids.NextRound(combat=combat, round=round))]
    act = Button("Act", ids.Act(combat=combat), primary=True)
    together = Button("All attack", ids.AllAttackInRound(combat=combat, round=round))
    return [act, together] if turn.together else [act]


def _ping(played: Played) -> Reply:
    action, turn = played.receipt.action, played.aftermath.turn
    offers = see_exchange(just_played(action), anyone_in(action.channel)).offers
    lines = [f"{bold(who.name)} owes {escape(p.debt)}, above." for who, p in offers if p.owed]
    buttons = _next_steps(turn) if turn else []
    called, told = played.aftermath.called, played.aftermath.only_told
    lines += _whose_turn(turn)
    lines = lines or ["Someone has fallen, above."]
    return Reply(
        [lines], plain=True, private=False, buttons=buttons, mentions=called, only_told=told
    )


def calls_after_defence(answers: Sequence[Played], who: int) -> list[Reply]:
    """Answers under Defend post nothing, unless play now waits on someone else or `who` falls."""

    def has_news(played: Played) -> bool:
        action, aftermath = played.receipt.action, played.aftermath
        offers = see_exchange(just_played(action), anyone_in(action.channel)).offers
        passes_on = aftermath.turn or any(p.owed and each.id != who for each, p in offers)
        return bool(aftermath.only_told or (aftermath.waiting_on and passes_on))

    return [_ping(each) for each in answers if has_news(each)][-1:]


def _without_repeats(own: Reply, public: Reply) -> Reply:
    """An edit's private copy comes just under the public one, and need not repeat its notes."""
    said = {line for panel in public.panels for line in panel[1:]}
    return replace(own, panels=[[e for e in panel if e not in said] for panel in own.panels])


def _has_more_for(viewer: Viewer, receipt: Receipt) -> bool:
    public = see_action(receipt.action, anyone_in(receipt.action.channel))
    # An NPC always gets one, or its absence would tell that no hidden number had moved.
    own = see_action(receipt.action, viewer)
    return bool(receipt.sheet) or public.withheld or own.events != public.events


def status_response(board: SeenBoard, reader: Reader) -> Response:
    """Reply with a board that was asked for. It takes over as the live one."""
    reply = first_that_fits(board_replies(board, plain=reader.plain))
    return Response(replace(reply, private=False), shows=Shows(board.combat.channel, 0, board))


def _audit(receipt: Receipt) -> Reply:
    public = anyone_in(receipt.action.channel)
    # An edit is audited as its character's player sees it, so that the copy has the figures.
    players = [each.owner for each in receipt.action.after.values() if each and not each.npc]
    edited = receipt.action.entry.confidential and players
    action = see_action(receipt.action, public._replace(user=players[0]) if edited else public)
    lines = [f"{member(action.user)} used /{action.kind}."]
    if action.secret:
        lines.append("It is secret. A GM can read it in /log.")
    else:
        lines += actions.lines(action, plain=True) + actions.ruling(action)
        lines += actions.statuses(action, plain=True) + notices.reach(receipt, public)
    return notice(*lines, private=False, footer=f"#{action.number}")

"""The combat board always fits one message, so that it can be edited."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.base.text import first_few, those_true
from bot.rules.engine.events import EventKind
from bot.rules.sheets.character import NEUTRAL, PARTY
from bot.table.commands.combat import MAX_FIGHTERS
from bot.table.history.boards import SeenBoard, SeenFighter
from bot.table.service import Reader
from bot.ui import ids
from bot.ui.components import MOST_BUTTONS, UNDER_ACT, Button, fitting, prompt_buttons
from bot.ui.render import exchanges
from bot.ui.render.actions import Detail
from bot.ui.render.markup import bold, dotted, escape, small
from bot.ui.render.reply import Reply
from bot.ui.render.status import gauge_line, health_bar, status

_MOST_IN_ORDER, _MOST_IN_A_SHORT_ORDER = 12, 6


def fighter_lines(
    fighter: SeenFighter, *, plain: bool, short: bool = False, with_side: bool = True
) -> list[str]:
    character = fighter.character
    acted = fighter.done and not fighter.lost_turn
    mark = "" if plain else "▶ " if fighter.has_the_turn else "✓ " if acted else ""
    owed = dict.fromkeys(p.owed if short else p.debt for p in character.prompts if p.owed)
    news = {
        "their turn": fighter.has_the_turn,
        "acted": acted and (plain or not short),
        "no turn": fighter.lost_turn,
        ", ".join(fighter.left): fighter.left,
        f"owes {'; '.join(owed)}": owed,
    }
    name = f"{mark}{bold(character.name)}"
    if fighter.health and plain:
        name += f" · {gauge_line(fighter.health, None, dots=False)}"
    elif fighter.health:
        name += f" {health_bar(fighter.health)}"
    head = " · ".join([name, *map(escape, those_true(news))])
    if short:
        return [" · ".join([head, *map(escape, character.states[-1:])])]
    initiative = "" if character.initiative is None else f"initiative {character.initiative}"
    side = escape(character.side or "") if with_side else ""
    rest = dotted(", ".join(filter(None, (side, initiative))), status(character, dots=False))
    return [dotted(head, rest)] if plain or not rest else [head, small(rest)]


def _heading(board: SeenBoard, *, plain: bool) -> str:
    heading = dotted(f"Round {board.combat.round}", f"{board.moon} moon" if board.moon else "")
    return bold(heading) if plain else f"## {heading}"


def _still_to_come(fighters: Sequence[SeenFighter], *, short: bool) -> list[str]:
    """The board lists each side apart, so this line gives the order of play."""
    waiting = [
        each.character.name
        for each in fighters
        if each.has_the_turn or not (each.done or each.down)
    ]
    if not (fighters[0].has_the_turn and waiting[1:]):
        return []
    most = _MOST_IN_A_SHORT_ORDER if short else _MOST_IN_ORDER
    most += len(waiting) == most + 1  # A name is no longer than "1 more".
    return [escape(f"To act, in order: {first_few(waiting, most)}.")]


def _order(board: SeenBoard, *, plain: bool, short: bool, most: int = MAX_FIGHTERS) -> list[str]:
    """List the fighters. If there are more than `most`, start just before the present turn."""
    fighters = board.fighters
    now = next((at for at, fighter in enumerate(fighters) if fighter.has_the_turn), 0)
    start = max(0, min(now - 1, len(fighters) - most))
    shown = fighters[start : start + most]
    lines = _still_to_come(fighters[now:], short=short) if fighters else []
    sides = dict.fromkeys(each.character.side or "" for each in shown)
    for side in sorted(sides, key=lambda side: (side != PARTY, side == NEUTRAL, side)):
        title = escape(side.capitalize())
        lines.append(f"{title}:" if plain else f"### {title}")
        for fighter in (each for each in shown if each.character.side == side):
            lines += fighter_lines(fighter, plain=plain, short=short, with_side=False)
    if not fighters:
        lines.append("No one has joined yet. Press Join.")
    elif not any(fighter.has_the_turn for fighter in fighters):
        lines.append("Everyone has acted.")
    if len(shown) < len(fighters):
        lines.append(f"And {len(fighters) - len(shown)} more: press Everyone.")
    return lines


def _round_results(board: SeenBoard, *, plain: bool, detail: Detail) -> list[str]:
    """Word what the round did. The board already shows its heading and its initiative rolls."""
    if not (opening := board.opening):
        return []
    first = opening.actions[0]
    events = [e for e in first.events if e.who and e.kind is not EventKind.INITIATIVE]
    rest = opening._replace(actions=[replace(first, events=events)])
    return exchanges.story(rest, plain=plain, detail=detail, headed=False)


def posted_with(board: SeenBoard) -> int:
    """Return the number of the round's action that the board was posted with, or 0."""
    return board.opening.actions[0].number if board.opening else 0


def board_buttons(board: SeenBoard) -> list[Button]:
    combat, posted = board.combat, posted_with(board)
    now = next((f.character.id for f in board.fighters if f.has_the_turn), 0)
    return [
        Button("Act", ids.Act(combat=combat.id), primary=True, new_row=True),
        Button("End turn", ids.EndTurnOnBoard(combat=combat.id, board=posted, shown=now)),
        Button("Join", ids.Join(combat=combat.id, board=posted)),
        Button("Next round", ids.NextRound(combat=combat.id, round=combat.round)),
        Button("End", ids.EndCombat(combat=combat.id)),
    ]


def _owed(buttons: list[Button]) -> int:
    return sum(each.primary for each in buttons)


def board_replies(board: SeenBoard, *, plain: bool, private: bool = False) -> Iterator[Reply]:
    """Yield the board in full, and then in ever shorter forms."""
    posted = board.opening.actions[0] if board.opening else None
    cast = [fighter.character for fighter in board.fighters]
    # A blow's buttons stay with its own message, and are in the Act panel.
    offers = [
        prompt_buttons(character, prompt, named=len(cast) > 1)
        for owed_first in (True, False)
        for character in cast
        for prompt in character.prompts
        if bool(prompt.owed) == owed_first and not prompt.is_a_blow
        if prompt.owed or (posted and prompt.action == posted.number)
    ]

    def reply(results: list[str], order: list[str], extra: list[Button]) -> Reply:
        fixed = [*extra, *board_buttons(board)]
        kept = fitting(offers, room := MOST_BUTTONS - len(fixed))
        whole = len(kept) == sum(map(len, offers))
        # End turn is under Act too, so it gives way to a choice that play is waiting for.
        if _owed(more := fitting(offers, room + 1)) > _owed(kept):
            kept, fixed = more, [b for b in fixed if not isinstance(b.id, ids.EndTurnOnBoard)]
        buttons = [*kept, *fixed]
        order = order if whole else [*order, UNDER_ACT]
        footer = f"#{posted.number}" if posted else ""
        heading = _heading(board, plain=plain)
        panels = [[heading, *results], order] if results else [[heading, *order]]
        return Reply(panels, plain, private, footer=footer, buttons=buttons)

    details = []
    if posted and any(event.rolled or event.who for event in posted.events):
        details.append(Button("Details", ids.Details(actions=(posted.number,))))
    everyone = Button("Everyone", ids.ShowEveryone(combat=board.combat.id))
    # A round can have many rolls, so their dice stay as figures.
    full, brief = (
        _round_results(board, plain=plain, detail=each) for each in (Detail.FIGURES, Detail.BRIEF)
    )
    for results, short in ((full, False), (brief, False), (brief, True), ([], True)):
        order = _order(board, plain=plain, short=short)
        yield reply(results, order, [*details, everyone] if short else details)
    for most in (40, 25, 15, 8, 4):
        yield reply([], _order(board, plain=plain, short=True, most=most), [*details, everyone])


def whole_board(board: SeenBoard, reader: Reader) -> Reply:
    """List every fighter for one member, however many messages that takes."""
    lines = [_heading(board, plain=reader.plain), *_order(board, plain=reader.plain, short=False)]
    return Reply([lines], reader.plain, buttons=[Button("Act", ids.Act(combat=board.combat.id))])

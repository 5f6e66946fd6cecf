"""A pressed button, a used select or a submitted form becomes a request or a query."""

from collections.abc import Awaitable, Sequence
from functools import partial
from typing import Any

from discord import Interaction
from pydantic import TypeAdapter, ValidationError

from bot.rules.base.errors import Refusal
from bot.table.commands.combat import EndCombat, NextRound
from bot.table.commands.joining import JoinCombat
from bot.table.commands.moves import MakeMove
from bot.table.commands.play import Press, PressAlike
from bot.table.commands.turns import EndTheTurn
from bot.table.commands.volleys import Volley
from bot.table.history.recorder import PlayOptions
from bot.table.queries import log
from bot.table.queries.board import current_board
from bot.table.queries.content import item_list
from bot.table.queries.defence import defence
from bot.table.queries.ledger import ledger
from bot.table.queries.panel import Panel, panel
from bot.table.queries.sheets import sheet, sheet_list
from bot.table.questions import AnswerQuestion
from bot.table.transfer.sheet_editing import opened_for_editing, read_edit
from bot.table.transfer.sheet_files import read_sheet_text
from bot.table.transfer.stat_blocks import check_may_import
from bot.ui import defending, ids
from bot.ui.dispatcher import Dispatcher, Render
from bot.ui.render import history, sheets
from bot.ui.render import ledger as ledgers
from bot.ui.render.board import whole_board
from bot.ui.render.defence import defence_reply
from bot.ui.render.forms import blanks_form, boxes_in, sheet_form, text_in
from bot.ui.render.panel import panel_reply

_SELECTED = TypeAdapter(ids.Numbers)


async def press(dispatcher: Dispatcher, interaction: Interaction) -> None:
    data: Any = interaction.data
    id = ids.read(str(data.get("custom_id")))
    values = [*data.get("values", ())]
    for value in values:
        if isinstance(more := ids.read(str(value)), ids.MoreOptions):
            values.remove(value)
            id = more
            break
    try:
        selected = _SELECTED.validate_python(values)
    except ValidationError:
        id, selected = None, ()
    if isinstance(id, ids.InCombat):
        work = _in_combat(dispatcher, interaction, id, selected)
    else:
        work = _anywhere(dispatcher, interaction, id, selected)
    unknown = Refusal("That button does nothing. Type the command.")
    await (work or dispatcher.fail(interaction, unknown))


def _anywhere(
    dispatcher: Dispatcher, interaction: Interaction, id: ids.Id | None, selected: ids.Numbers
) -> Awaitable[None] | None:
    submit, show = partial(dispatcher.submit, interaction), dispatcher.show
    match id:
        case ids.Defend():
            walk = partial(defence, action=id.action, who=id.who)
            return show(interaction, walk, defence_reply, live=True)
        case ids.PressInDefence(who=who, offered_in=action, key=key, index=index):
            answer = Press(
                who=who, offered_in=action, key=key, index=index, in_place=True, shown=id.shown
            )
            return defending.answer(dispatcher, interaction, answer)
        case ids.AnswerTheRest():
            rest = PressAlike(who=id.who, offered_in=id.action, order=id.order)
            return defending.answer(dispatcher, interaction, rest)
        case ids.Press(who=who, offered_in=action, key=key, index=index):
            options, in_place = PlayOptions(secret=id.secret), isinstance(id, ids.PressInPlace)
            request = Press(
                who=who, offered_in=action, key=key, index=index, in_place=in_place, options=options
            )
            return submit(request, in_place=in_place)
        case ids.Answer() if id.chosen or selected:
            return submit(AnswerQuestion(question=id.question, chosen=id.chosen + selected))
        case ids.PickAnswer() if len(selected) == 1:
            return submit(AnswerQuestion(question=id.question, chosen=selected))
        case ids.Details() if id.actions:
            full = partial(log.in_full, numbers=id.actions, as_gm=isinstance(id, ids.GmsView))
            return show(interaction, full, history.in_full)
        case ids.BlanksForm():
            typed = tuple(zip(id.blanks.split(","), boxes_in(interaction), strict=False))
            return submit(AnswerQuestion(question=id.question, chosen=(id.chosen,), typed=typed))
        case ids.OpenBlanks():
            form = blanks_form(id)
            return dispatcher.open_form(interaction, lambda _: form)
        case ids.PasteForm() | ids.PasteKindForm():
            boxes = boxes_in(interaction)
            text, name = "\n".join(boxes[:2]), "".join(boxes[2:]).strip() or None
            kind = id.kind if isinstance(id, ids.PasteKindForm) else None
            read = partial(read_sheet_text, text, name, id.npc or None, id.system or None, kind)
            return dispatcher.submit_text(interaction, text, check_may_import, lambda _: read())
        case ids.OpenEdit():
            return dispatcher.open_form(interaction, partial(sheet_form, who=id.who))
        case ids.EditForm():
            text = text_in(interaction)
            opened = partial(opened_for_editing, who=id.who, version=id.version)
            return dispatcher.submit_text(interaction, text, opened, partial(read_edit, text))
        case ids.SheetsPage():
            look = partial(sheet_list, page=id.page)
            return show(interaction, look, sheets.sheet_list, replaces=True)
        case ids.ContentPage() if content := dispatcher.service.games.content.get(id.content):
            items = partial(item_list, content=content, page=id.page)
            return show(interaction, items, partial(sheets.item_list, id.content), replaces=True)
        case ids.LogPage():
            rows = partial(log.page, who=id.who or None, channel=id.channel or None, number=id.page)
            return show(interaction, rows, history.page, replaces=True)
        case ids.WholeSheet():
            whole = partial(sheets.sheet, in_full=True)
            return show(interaction, partial(sheet, who=id.who), whole, live=True)
        case ids.LedgerPage():
            lines = partial(ledger, who=id.who, page=id.page)
            return show(interaction, lines, ledgers.ledger, replaces=True)
        case ids.DownloadNight():
            night = partial(log.night, who=id.who or None, channel=id.channel or None, last=False)
            return dispatcher.show_long(interaction, night, history.night)
        case ids.TallyPage():
            counts = partial(log.face_counts, number=id.page)
            return dispatcher.show_long(interaction, counts, history.tally)
    return None


def _in_combat(
    dispatcher: Dispatcher, interaction: Interaction, id: ids.InCombat, selected: ids.Numbers
) -> Awaitable[None] | None:
    submit, combat = partial(dispatcher.submit, interaction), id.combat

    def show_panel(
        actors: Sequence[int], move: int = 0, render: Render[Panel] = panel_reply
    ) -> Awaitable[None]:
        look = partial(panel, combat=combat, ids=actors, key=move)
        return dispatcher.show(interaction, look, render, replaces=bool(actors), live=True)

    def on_board(request: JoinCombat | EndTheTurn) -> Awaitable[None]:
        # The answer is everyone's, so it cannot take the place of a private copy of the board.
        if interaction.message and interaction.message.flags.ephemeral:
            request = request.replace(board=None)
        return submit(request, in_place=request.board is not None)

    match id, selected:
        case ids.Join(board=board), []:
            return on_board(JoinCombat(combat=combat, board=board))
        case ids.EndTurnOnBoard(board=board, shown=shown), []:
            return on_board(EndTheTurn(combat=combat, board=board, shown=shown))
        case ids.EndTurnOnPanel(who=who), []:
            return submit(EndTheTurn(combat=combat, who=who))
        case ids.NextRound(round=round), []:
            return submit(NextRound(after=(combat, round)))
        case ids.EndCombat(), []:
            return submit(EndCombat(combat=combat))
        case ids.ShowBoard(), []:
            return dispatcher.post_board(interaction, combat)
        case ids.ShowEveryone(), []:
            look = partial(current_board, private=True, expected=combat)
            return dispatcher.show(interaction, look, whole_board)
        case ids.AllAttack(), []:
            return submit(Volley(combat=combat))
        case ids.AllAttackInRound(round=round), []:
            return submit(Volley(combat=combat, round=round))
        case ids.Act() | ids.ChooseActors(), actors:
            return show_panel(actors)
        case ids.MoreOptions(menu=menu, page=page, move=move, actors=actors), ticked:
            return show_panel(ticked or actors, move, partial(panel_reply, menu=menu, page=page))
        case ids.ChooseWeapon(who=who), [move]:
            return show_panel([who], move)
        case ids.ChooseGroupWeapon(attackers=attackers), [move]:
            return show_panel(attackers, move)
        case ids.ChooseTarget(move=move, attackers=[who]), [target]:
            return submit(MakeMove(combat=combat, who=who, key=move, target=target))
        case ids.ChooseTarget(move=move, attackers=attackers), [target]:
            group = Volley(combat=combat, attackers=attackers, move=move)
            return submit(group.replace(target=target or None))
        case ids.ChooseMove(who=who), [move]:
            return submit(MakeMove(combat=combat, who=who, key=move))
    return None

"""Turning a button's id back into what it asks for."""

import re
from collections.abc import Awaitable
from functools import partial

import discord

from bot.rules.refusal import Refusal
from bot.table import log, views
from bot.table.combat import EndCombat, JoinCombat, NextRound
from bot.table.playing import Press
from bot.table.questions import Answer
from bot.table.request import Manner
from bot.ui import board, history, sheets
from bot.ui.front import Front
from bot.ui.keys import Verb

_LARGEST_ID = 2**63 - 1


async def press(front: Front, interaction: discord.Interaction, id: str) -> None:
    verb, *parts = id.split(":")
    key = parts.pop() if verb == Verb.PRESS and parts else ""
    numbers = [int(part) for part in parts if re.fullmatch(r"[0-9]{1,19}", part)]
    readable = len(numbers) == len(parts) and all(number <= _LARGEST_ID for number in numbers)
    work = _route(front, interaction, verb, numbers, key) if readable else None
    await (work or front.fail(interaction, Refusal("That button does nothing. Type the command.")))


def _route(
    front: Front, interaction: discord.Interaction, verb: str, numbers: list[int], key: str
) -> Awaitable[None] | None:
    submit, show = partial(front.submit, interaction), front.show
    match verb, numbers:
        case Verb.PRESS, [who, action, index, secret]:
            manner = Manner(secret=bool(secret))
            return submit(Press(who=who, offered_in=action, key=key, index=index, manner=manner))
        case Verb.ANSWER, [question, index]:
            return submit(Answer(question=question, index=index))
        case Verb.JOIN, [combat]:
            return submit(JoinCombat(combat=combat))
        case Verb.ROUND, [combat, round]:
            return submit(NextRound(after=(combat, round)))
        case Verb.END, [combat]:
            return submit(EndCombat(combat=combat))
        case Verb.MY_VIEW, [combat]:
            return show(interaction, lambda desk: views.board(desk, combat), board.my_view)
        case Verb.DETAILS, [action]:
            return show(interaction, lambda desk: log.one(desk, action), history.one)
        case Verb.SHEETS, [page]:
            look = partial(views.sheet_list, page=page)
            return show(interaction, look, sheets.sheet_list, replaces=True)
        case Verb.CARDS, [page]:
            cards = partial(views.card_list, page=page)
            return show(interaction, cards, sheets.card_list, replaces=True)
        case Verb.LOG, [page, who, channel]:
            rows = partial(log.page, who=who or None, channel=channel or None, number=page)
            return show(interaction, rows, history.page, replaces=True)
        case Verb.NIGHT, [who, channel]:
            night = partial(log.night, who=who or None, channel=channel or None, last=False)
            return front.digest(interaction, night, history.night)
        case Verb.TALLY, [page]:
            return front.digest(
                interaction, lambda desk: log.face_counts(desk, page), history.tally
            )
    return None

"""The GM's hand on results and states: /gm override, undo, state, time, rename and give."""

import re
from collections.abc import Iterator

import discord
from discord import app_commands

from bot.rules.happenings import SetState
from bot.rules.model import Span
from bot.rules.refusal import Refusal, validated
from bot.table import suggest
from bot.table.override import Override
from bot.table.playing import Play
from bot.table.request import Manner
from bot.table.sheets import Give, Rename
from bot.table.story import PASSAGES, PassTime
from bot.table.undo import Undo
from bot.ui.front import Front
from cogs.base import Cog, Command
from cogs.options import Given, Option, character_option, looked_up, take


def overruling_commands(cog: Cog) -> Iterator[Command]:
    front = cog.front
    reason = {"reason": Option(str, "Shown with the result")}
    whom = character_option(front, "Who", anyones=True, required=True)
    outcomes = looked_up(front, lambda desk, _, given: suggest.outcomes(desk, _action(given)))
    rolls = looked_up(front, lambda desk, _, given: suggest.rolls(desk, _action(given)))
    yield cog.change(
        "override",
        "Replace a result. Its consequences follow",
        {
            "outcome": Option(str, "What it should be", suggest=outcomes),
            "faces": Option(str, "Or the dice that it should have had"),
            "action": Option(int, "The number under the reply; default: the latest roll here"),
            "roll": Option(str, "Which roll, if the action has several", suggest=rolls),
        }
        | reason,
        lambda given: take(Override, given, manner=_manner(given)),
    )
    yield cog.change(
        "undo",
        "Take an action back, with what followed from it",
        {"action": Option(int, "The number under the reply; default: the latest here")} | reason,
        lambda given: take(Undo, given, manner=_manner(given)),
    )

    def states(about: str, *, held: bool) -> Option:
        look = looked_up(
            front, lambda d, _, given: suggest.states(d, given.get("character"), held=held)
        )
        return Option(str, about, suggest=look)

    yield cog.change(
        "state",
        "Impose or end a frenzy, a flight, a collapse or any other state",
        whom
        | {
            "set": states("The state to impose", held=False),
            "clear": states("The state to end", held=True),
            "rounds": Option(int, "How long a timed state lasts"),
        }
        | reason,
        lambda given: Play(
            action=take(SetState, given, impose=given.get("set")),
            who=given.get("character"),
            manner=_manner(given),
        ),
    )
    spans = {span.word: span.word.title() for span in PASSAGES}
    yield cog.change(
        "time",
        "Move story time on. Each step includes the shorter ones",
        {"passed": Option(str, "What has passed", required=True, choices=spans)},
        lambda given: PassTime(span=Span[given["passed"].upper()]),
    )
    yield cog.change(
        "rename",
        "Rename a character",
        whom | {"name": Option(str, "The new name", required=True)},
        lambda given: take(Rename, given, who=given.get("character")),
    )
    yield cog.change(
        "give",
        "Hand a character to another member",
        whom
        | {
            "member": Option(discord.Member, "The new owner", required=True),
            "npc": Option(bool, "Whether it is an NPC from now on"),
        },
        _give,
    )


def _action(given: Given) -> int | None:
    return take(Undo, {"action": given.get("action")}).action


def _manner(given: Given) -> Manner:
    return validated(Manner, {"note": given.get("reason", ""), "faces": given.get("faces", "")})


def _give(given: Given) -> Give:
    if given["member"].bot:
        raise Refusal("A bot cannot play a character. Choose a person.")
    return take(Give, given, who=given.get("character"), to=given["member"].id)


def message_menus(front: Front) -> Iterator[app_commands.ContextMenu]:
    def menu(name: str, request: type[Override | Undo]) -> app_commands.ContextMenu:
        async def chosen(interaction: discord.Interaction, message: discord.Message) -> None:
            footers = [embed.footer.text or "" for embed in message.embeds] or [message.content]
            number = re.match(r"\\?#([0-9]{1,9})\b", footers[-1].rpartition("\n")[2])
            if not number or message.author != interaction.client.user:
                raise Refusal(
                    "That message is not a result. Pick one with an action number, like #42."
                )
            await front.submit(interaction, request(action=int(number[1])))

        return app_commands.ContextMenu(name=name, callback=chosen)

    yield menu("Override", Override)
    yield menu("Undo", Undo)

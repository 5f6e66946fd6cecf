"""This is the demo's guide. Each of its buttons runs a command that anyone could type."""

from typing import Any, NamedTuple

import discord

from bot.client import Ragebot
from bot.table.commands.play import TypedCommand
from bot.table.commands.request import Request, TableQuestion
from bot.table.history.recorder import PlayOptions
from bot.table.rewriting.override import Override
from bot.ui import ids
from bot.ui.components import Button
from bot.ui.render.reply import Reply
from bot.ui.render.results import Response


class TourButton(ids.Id, letter="tour"):
    stop: str


class Stop(NamedTuple):
    request: Request
    then: str
    offers: tuple[str, ...]


def _command(name: str, who: str, faces: str = "", /, **typed: str | int) -> TypedCommand:
    return TypedCommand(command=name, who=who, typed=typed, options=PlayOptions(faces=faces))


_OTHER_GAMES = {
    "5th edition": ("Kai", _command("pool", "Kai", size="cha + performance", difficulty=3)),
    "Blue Mountain": ("Long Scar", _command("rage", "Long Scar", trigger="taunt")),
    "LARP": ("Moth", _command("frenzy", "Moth")),
    "Dragon Warriors": ("Ulfa", _command("berserk", "Ulfa")),
    "Heroes": ("Hrolf", _command("berserk", "Hrolf")),
}
_ONWARD = ("Attack a hunter", *_OTHER_GAMES)
STOPS = {
    "Taunt Jax": Stop(
        _command("rage", "Jax", "9 8 8 7 3", trigger="taunt"),
        "That was `/rage`. Choose his frenzy above, or go on: Mara has a combat card.",
        ("Play her card",),
    ),
    "Play her card": Stop(
        _command("card", "Mara", name="Eyes Gouged", target="Hunter 1"),
        "That was `/card`. Now say that Jax should have held on.",
        ("Override the frenzy",),
    ),
    "Override the frenzy": Stop(
        Override(outcome="In control"),
        "That was `/gm override`: his old message is rewritten too. Fight on, or try a game.",
        _ONWARD,
    ),
    "Attack a hunter": Stop(
        _command("attack", "Jax", target="Hunter 2"),
        "One attack is one message. **Act**, on the board above, runs anyone.",
        _ONWARD,
    ),
    **{
        game: Stop(request, f"That was `/{request.command}` for {name}.", _ONWARD)
        for game, (name, request) in _OTHER_GAMES.items()
    },
}


def _guide(text: str, offers: tuple[str, ...]) -> Reply:
    buttons = [Button(name, TourButton(stop=name), primary=name == offers[0]) for name in offers]
    return Reply([[text]], plain=True, private=False, buttons=buttons)


OPENING = _guide(
    "**Start here.** Hunters have cornered the pack, and you are the GM. Press the button, and "
    "then the next. To play as Ana or Ben, change **Viewing as**. To type a command, type `/` and "
    "pick it from the list.",
    ("Taunt Jax",),
)


class GuidedBot(Ragebot):
    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        id = ids.read(args[0].data.get("custom_id", "")) if event == "interaction" else None
        if isinstance(id, TourButton):
            super().dispatch("tour_press", args[0], STOPS[id.stop])
        else:
            super().dispatch(event, *args, **kwargs)

    async def on_tour_press(self, interaction: discord.Interaction, stop: Stop) -> None:
        async def work() -> Response:
            try:
                response = await self.dispatcher.submitted(interaction, stop.request)
            except TableQuestion as question:
                if not (isinstance(stop.request, Override) and question.answers):
                    raise
                # There is a preview if a choice of frenzy was made, because that choice will go.
                confirmed = question.answers[0].request
                response = await self.dispatcher.submitted(interaction, confirmed)
            response.follow_ups.append(_guide(stop.then, stop.offers))
            return response

        await self.dispatcher.run(interaction, work, private=False)

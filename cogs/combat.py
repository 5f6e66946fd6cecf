import dataclasses
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.rules.base.errors import from_options, validated
from bot.rules.common.combat import Correct, Leave, MarkDown
from bot.rules.common.turns import GiveOrders
from bot.rules.engine.registry import Rulebook
from bot.rules.sheets.orders import DEFENCE_CHOICES, FRENZY_CHOICES
from bot.table.commands.acting import Play
from bot.table.commands.combat import EndCombat, NextRound, StartCombat
from bot.table.commands.encounters import (
    RemoveEncounter,
    SaveEncounter,
    StartEncounter,
    saved_encounters,
)
from bot.table.commands.joining import JoinCombat
from bot.table.commands.turns import CorrectFighter, EndTheTurn, SetOrders
from bot.table.queries import autocomplete
from bot.table.queries.board import current_board
from bot.ui.render.board import whole_board
from bot.ui.render.encounters import encounter_list
from cogs.base import Cog, Interaction
from cogs.generating import (
    CHARACTER,
    PLAY_OPTIONS,
    Given,
    SlashCommand,
    SlashOption,
    generate,
    options_of,
    take,
    take_play_options,
)
from cogs.options import (
    ABOUT_CHARACTER,
    ABOUT_PLAY_OPTION,
    FIGHTERS,
    OWN_CHARACTERS,
    FighterName,
    LookedUp,
    OwnCharacter,
    Text,
    play_options,
)
from cogs.ordering import most_used_first

_ANNOUNCING = {name: ABOUT_PLAY_OPTION[name] for name in ("note", "secret")}
_SIDES = LookedUp(lambda uow, *_: autocomplete.sides(uow))
_STOCK = LookedUp(lambda uow, *_: autocomplete.stock(uow))
_ENCOUNTERS = LookedUp(lambda uow, *_: autocomplete.encounters(uow))
EncounterName = app_commands.Transform[str, _ENCOUNTERS]


def _figures(games: Rulebook) -> dict[str, SlashOption]:
    return {
        name: dataclasses.replace(option, about=f"An extra's {option.about}")
        for name, option in options_of(games.extras.sheet).items()
    }


def _suggesting_sides(options: dict[str, SlashOption]) -> dict[str, SlashOption]:
    return options | {"side": dataclasses.replace(options["side"], kind=_SIDES)}


class CombatCog(
    Cog, commands.GroupCog, group_name="combat", group_description="This channel's combat"
):
    async def cog_load(self) -> None:
        assert self.app_command
        self.app_command.add_command(self._join())
        self.app_command.add_command(self._set())

    def _set(self) -> SlashCommand:
        figures = {
            name: option for name, option in _figures(self.games).items() if name != "initiative"
        }

        async def run(interaction: Interaction, given: Given) -> None:
            who, typed = given.pop("character", None), take(given, figures)
            correct = validated(Correct, given | {"figures": typed})
            await self.dispatcher.submit(interaction, CorrectFighter(who=who, correction=correct))

        fighter = SlashOption(FIGHTERS, "Who", required=True)
        options = {"character": fighter, **options_of(Correct), **figures}
        about = "GM: correct an initiative, a side or an extra's figures"
        return generate("set", about, _suggesting_sides(options), run)

    def _join(self) -> SlashCommand:
        """Generate /combat join, since the systems say what figures an extra has."""
        figures = _figures(self.games)

        async def run(interaction: Interaction, given: Given) -> None:
            who, options = given.pop("character", None), take_play_options(given)
            fields = {"who": who, "options": options, "figures": take(given, figures)}
            await self.dispatcher.submit(interaction, validated(JoinCombat, given | fields))

        joiner = SlashOption(OWN_CHARACTERS, "Default: yours. A GM's new name makes an extra")
        own = options_of(JoinCombat)
        stock = dataclasses.replace(own.pop("stock"), kind=_STOCK)
        rest = most_used_first("combat join", own | figures | PLAY_OPTIONS)
        options = {"character": joiner, "stock": stock, "count": rest.pop("count"), **rest}
        return generate("join", "Join the combat, or change side", _suggesting_sides(options), run)

    @app_commands.command(description="GM: open a combat at round 1")
    @app_commands.describe(encounter="Bring back the foes that /combat save kept", **_ANNOUNCING)
    async def start(
        self,
        interaction: Interaction,
        encounter: EncounterName = "",
        secret: bool = False,
        note: Text = "",
    ) -> None:
        request = StartEncounter(name=encounter) if encounter else StartCombat()
        options = play_options(note, secret=secret)
        await self.dispatcher.submit(interaction, request.replace(options=options))

    @app_commands.command(description="GM: keep this combat's foes and neutrals as an encounter")
    @app_commands.describe(
        name="What to call it. Leave it out to list those saved", remove="Remove that encounter"
    )
    async def save(
        self, interaction: Interaction, name: EncounterName = "", remove: bool = False
    ) -> None:
        if remove:
            await self.dispatcher.submit(interaction, RemoveEncounter(name=name))
        elif name:
            await self.dispatcher.submit(interaction, SaveEncounter(name=name))
        else:
            await self.dispatcher.show(interaction, saved_encounters, encounter_list)

    @app_commands.command(description="Leave the combat")
    @app_commands.describe(character=ABOUT_CHARACTER, **_ANNOUNCING)
    async def leave(
        self,
        interaction: Interaction,
        character: OwnCharacter = "",
        secret: bool = False,
        note: Text = "",
    ) -> None:
        options = play_options(note, secret=secret)
        request = Play(action=Leave(), who=character or None, options=options)
        await self.dispatcher.submit(interaction, request)

    @app_commands.command(description="GM: mark someone as out of the fight")
    @app_commands.describe(character="Who", down="False stands them up again")
    async def down(
        self, interaction: Interaction, character: FighterName, down: bool = True
    ) -> None:
        await self.dispatcher.submit(interaction, Play(action=MarkDown(down=down), who=character))

    @app_commands.command(
        description="Bring the board down here: whose turn it is, states, and who owes what"
    )
    @app_commands.describe(secret="Only you see it; a GM also gets NPCs' numbers")
    async def status(self, interaction: Interaction, secret: bool = False) -> None:
        if secret:
            look = partial(current_board, private=True)
            await self.dispatcher.show(interaction, look, whole_board)
        else:
            await self.dispatcher.post_board(interaction)

    @app_commands.command(description="GM: end the combat")
    @app_commands.describe(**_ANNOUNCING)
    async def end(self, interaction: Interaction, secret: bool = False, note: Text = "") -> None:
        request = EndCombat(options=play_options(note, secret=secret))
        await self.dispatcher.submit(interaction, request)


class RoundCog(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(self._orders())

    @app_commands.command(
        name="round",
        description="Start the combat's next round. Outside one, move a character's timers on",
    )
    @app_commands.describe(character=ABOUT_CHARACTER, **ABOUT_PLAY_OPTION)
    async def next_round(
        self,
        interaction: Interaction,
        character: OwnCharacter = "",
        secret: bool = False,
        note: Text = "",
        faces: Text = "",
    ) -> None:
        options = play_options(note, faces, secret=secret)
        await self.dispatcher.submit(interaction, NextRound(who=character or None, options=options))

    @app_commands.command(description="End your turn, and call whoever is next")
    @app_commands.describe(character="Default: yours. For a GM, whoever's turn it is")
    async def turn(self, interaction: Interaction, character: OwnCharacter = "") -> None:
        await self.dispatcher.submit(interaction, EndTheTurn(who=character or None))

    def _orders(self) -> SlashCommand:
        """Generate /orders, since each game knows only some of the choices."""

        async def run(interaction: Interaction, given: Given) -> None:
            who = given.pop("character", None)
            orders, options = from_options(GiveOrders, given, "orders"), play_options(secret=True)
            request = SetOrders(orders=orders, who=who, options=options)
            await self.dispatcher.submit(interaction, request)

        known = {id for game in self.games.playable.values() for id in game.order_named}
        options = {}
        for name, when, every in (
            ("defence", "When you are hit", DEFENCE_CHOICES),
            ("frenzy", "When you frenzy", FRENZY_CHOICES),
        ):
            if len(offered := {id: label for id, label in every.items() if id in known}) > 1:
                options[name] = SlashOption(str, when, choices=offered)
        doing = "defend and frenzy" if "frenzy" in options else "answer a blow"
        about = f"Standing orders: {doing} without being asked"
        return generate("orders", about, options | CHARACTER, run)

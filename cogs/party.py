"""These are the /gm commands that reach the whole party: /gm call and /gm award."""

from bot.rules.base.errors import validated
from bot.rules.base.fields import describe_together
from bot.rules.common.awards import Award
from bot.table.commands.party import CallForRoll, GiveAward
from bot.table.queries import autocomplete
from cogs.base import Cog, Interaction
from cogs.generating import (
    PLAY_OPTIONS,
    Given,
    SlashCommand,
    SlashOption,
    generate,
    options_of,
    take,
    take_play_options,
)
from cogs.merging import describe
from cogs.options import ALL_CHARACTERS, LookedUp, Tidied, play_options

_POOLS = LookedUp(lambda uow, typed, _: autocomplete.party_pool(uow, typed))
_PERMANENT = "The Renown is permanent. It is temporary if left out"


class PartyCommands(Cog):
    def call_command(self) -> SlashCommand:
        async def run(interaction: Interaction, given: Given) -> None:
            options = take_play_options(given).replace(secret=given.pop("blind", False))
            request = validated(CallForRoll, given | {"options": options})
            await self.dispatcher.submit(interaction, request)

        first, *others = (game.example_call for game in self.games.playable.values())
        about_pool = describe_together([f"What they roll: {first}", *others])
        options = {
            "pool": SlashOption(_POOLS, about_pool, required=True),
            "difficulty": SlashOption(int, "The difficulty, if not the usual"),
            "blind": SlashOption(bool, "Only you see the results"),
            **{name: PLAY_OPTIONS[name] for name in ("note", "faces")},
        }
        return generate("call", "Everyone in the scene rolls, in one message", options, run)

    def award_command(self) -> SlashCommand:
        """Generate /gm award, since only some games have Renown."""
        amounts = {name: o for name, o in options_of(Award).items() if self.games.keeping(name)}
        renown = {name: option for name, option in amounts.items() if name != "xp"}

        async def run(interaction: Interaction, given: Given) -> None:
            temporary = any(map(given.get, renown)) and not given.get("permanent")
            request = GiveAward(
                award=validated(Award, take(given, amounts) | {"temporary": temporary}),
                who=given.get("character"),
                whole_scene=given.get("everyone", False),
                options=play_options(given.get("reason", "")),
            )
            await self.dispatcher.submit(interaction, request)

        options = {
            "xp": amounts["xp"],
            "character": SlashOption(
                ALL_CHARACTERS, "Default: all who have played here this session"
            ),
            "reason": SlashOption(Tidied(), "Shown with the result, and to each player in /xp log"),
            **renown,
            "everyone": SlashOption(
                bool, "Also those in the scene who have made no roll this session"
            ),
        }
        if said := [(g.short_title, _PERMANENT) for g in self.games.keeping("temporary_glory")]:
            among_games = len(self.games.keeping("glory")) > 1
            options["permanent"] = SlashOption(bool, describe(said, among_games=among_games))
        about = "Give experience or Renown" if renown else "Give experience"
        return generate("award", about, options, run)

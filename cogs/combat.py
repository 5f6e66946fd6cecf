"""/combat and /round"""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.extra import Extra
from bot.rules.happenings import Leave, MarkDown
from bot.table import suggest, views
from bot.table.combat import EndCombat, JoinCombat, NextRound, StartCombat
from bot.table.playing import Play
from bot.table.request import Manner
from bot.ui.board import board_reply
from cogs.base import Cog, TopLevel
from cogs.options import (
    Given,
    Option,
    character_option,
    group,
    looked_up,
    options_of,
    play_options,
    take,
)


class CombatCog(Cog):
    def slash_commands(self) -> Iterable[TopLevel]:
        front, manner = self.front, options_of(Manner)
        joining = character_option(front, "Default: yours. A GM's new name makes an extra")
        joining |= options_of(JoinCombat)
        sides = looked_up(front, lambda desk, *_: suggest.sides(desk))
        joining["side"] = replace(joining["side"], suggest=sides)
        joining |= {
            n: replace(o, about=f"An extra's {o.about}") for n, o in options_of(Extra).items()
        }
        fighters = looked_up(front, lambda desk, typed, _: suggest.targets(desk, typed))
        announcing = {name: manner[name] for name in ("note", "secret")}
        yield group(
            "combat",
            "This channel's combat",
            self.change(
                "start",
                "GM: open a combat at round 1",
                announcing,
                lambda given: StartCombat(manner=take(Manner, given)),
            ),
            self.change("join", "Join the combat, or change side", joining | manner, _join),
            self.change(
                "leave",
                "Leave the combat",
                character_option(front) | announcing,
                lambda given: _play(Leave(), given),
            ),
            self.change(
                "down",
                "GM: mark someone as out of the fight",
                {
                    "character": Option(str, "Who", required=True, suggest=fighters),
                    "down": Option(bool, "False stands them up again"),
                },
                lambda given: _play(take(MarkDown, given), given),
            ),
            self.view(
                "status",
                "The board: order, pools, states and who owes a choice",
                {"secret": Option(bool, "Only you see it; a GM also gets NPCs' numbers")},
                lambda desk, given: (views.board(desk), given.get("secret", False)),
                lambda found, audience: board_reply(found[0], audience, private=found[1]),
            ),
            self.change(
                "end",
                "GM: end the combat",
                announcing,
                lambda given: EndCombat(manner=take(Manner, given)),
            ),
        )
        yield self.change(
            "round",
            "Start the combat's next round. Outside one, move a character's timers on",
            play_options(front),
            lambda given: NextRound(who=given.get("character"), manner=take(Manner, given)),
        )


def _play(action: Leave | MarkDown, given: Given) -> Play:
    return Play(action=action, who=given.get("character"), manner=take(Manner, given))


def _join(given: Given) -> JoinCombat:
    who, figures, manner = given.get("character"), take(Extra, given), take(Manner, given)
    return take(JoinCombat, given, who=who, figures=figures, manner=manner)

"""`/help topic` answers a game's own words from that game."""

import re
from pathlib import Path

import pytest

from bot.rules.base.fields import Suggested, marker_of, typed_fields
from bot.rules.catalog import RULEBOOK
from bot.rules.sheets.character import Character
from bot.ui.render.topics import GENERAL, topics_for
from tests.support.random_play import equipped

MANUAL = Path(__file__).parents[2] / "docs" / "systems"
# These words of the manual's headings name no rule.
PLAIN_ENGLISH = {"what", "them", "else", "everyone", "plays"}

each_system = pytest.mark.parametrize("system", RULEBOOK.playable)


def unanswered(system, words, also=()):
    """List the words that get no answer, or get any from elsewhere than the game and `also`."""
    reader = Character(id=1, name="Ash", owner=1, sheet=equipped(system))
    own = f"{RULEBOOK.playable[system].title}: "
    found = {word: topics_for(word, reader) for word in words}
    return sorted(
        word
        for word, names in found.items()
        if not names or not all(name.startswith(own) or name in also for name in names)
    )


@each_system
def test_each_command_is_explained_by_its_own_game(system):
    rules = RULEBOOK.playable[system]
    commands = [*rules.command_named, *rules.instead]
    assert not unanswered(system, [*commands, *(f"/{each}" for each in commands)])


@each_system
def test_each_choice_of_an_option_is_explained_by_its_own_game(system):
    fields = [
        f for c in RULEBOOK.playable[system].commands for f in typed_fields(c.action).values()
    ]
    listed = [marker.values for field in fields if (marker := marker_of(field, Suggested))]
    choices = {each for values in listed for pair in values.items() for each in pair}
    assert not unanswered(system, [each for each in choices if not each.isdigit()], ["Combat"])


@each_system
def test_each_heading_of_a_games_page_finds_help(system):
    headings = re.findall(r"^##+ (.+)", (MANUAL / f"{system}.md").read_text(), re.MULTILINE)
    words = {word for each in headings for word in re.findall(r"[a-z]{4,}", each.lower())}
    assert not unanswered(system, [*headings, *words - PLAIN_ENGLISH], GENERAL)


async def test_an_answer_from_another_game_says_so(ana):
    await ana.new("heroes", "Hrolf")
    assert "from another game" in (await ana("help", topic="harano")).text
    for topic in ("berserk", "dice", "larp", "LARP Garou: Frenzy"):
        assert "from another game" not in (await ana("help", topic=topic)).text


@pytest.mark.parametrize(
    ("system", "topic", "answer"),
    [
        ("heroes", "control", "End a basic berserk"),
        ("heroes", "rage", "Use /berserk"),
        ("bluemountain", "taunt", "taunted"),
        ("bluemountain", "packmate", "packmate"),
        ("bluemountain", "spirit world", "Enter the Spirit World"),
    ],
)
async def test_the_answer_says_what_to_type(ana, system, topic, answer):
    await ana.new(system, "Ash")
    text = (await ana("help", topic=topic)).text
    assert answer in text and RULEBOOK.playable[system].title in text.replace("\\", "")

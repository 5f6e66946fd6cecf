"""Input that is too large is refused by name, and input near a limit is still read rightly."""

import json
import unicodedata

import pytest

from bot.rules.base.errors import Refusal
from bot.rules.base.text import fold, near_matches, tidy
from bot.rules.systems.apocalypse.cards.spreadsheet import read_cards
from bot.table.transfer.sheet_files import read_sheet_file
from tests.bench.worst_inputs import ACCENTS, foundry_actor, own_export

GAROU = b"Name: X\nBreed: Homid\nAuspice: Ahroun\n"
CARDS = "name,ability,rage,damage\nJab,brawl,1,2\n"


def read(data):
    return read_sheet_file(data, None, None, "apocalypse").sheet


def actor_with(count):
    return foundry_actor(gifts(count), attributes={"strength": {"value": 2}})


def gifts(count):
    gift = {"type": "Power", "system": {"type": "wod.types.gift"}}
    return [gift | {"name": f"Gift {n}"} for n in range(count)]


TOO_LARGE = {
    "at most 40,000 characters; that has 400,000": b"a" * 400_000,
    "Line 1 can have at most 5,000 characters; that has 20,000": b"a" * 20_000,
    "at most 1,000 lines; that has 1,001": b"a\n" * 1_001,
    "at most 500 ratings": GAROU + b"Brawl 1\n" * 501,
    "no traits": (b"a" * 2_490 + b"\n") * 16,
    "notes should have at most 4000 characters": own_export(notes=ACCENTS * 32_000),
    "exported sheet can have at most 10,000": own_export(powers=[0] * 10_000),
    "JSON can have at most 50,000": b"[" * 50_001,
    "at most 500 items; that has 2,000": actor_with(2_000),
    "not text": b"\xc0\x80" * 500_000,
}


@pytest.mark.parametrize("why", TOO_LARGE)
def test_a_file_that_is_too_large_is_refused_with_its_limit(why):
    with pytest.raises(Refusal, match=why):
        read(TOO_LARGE[why])


def test_a_full_sheet_is_within_the_limits():
    lines = [f"Gift: G{n} | cost: 1 rage | effect: +1 soak | level: 2" for n in range(100)]
    lines += [f"Gear: Knife {n} | ability: melee" for n in range(50)]
    lines += [f"Lore {'abcdefg'[n // 8]}{'stuvwxyz'[n % 8]} ●●" for n in range(50)]
    sheet = read(GAROU + "\n".join(lines).encode())
    assert (len(sheet.powers), len(sheet.gear), len(sheet.own_traits)) == (100, 50, 50)
    assert len(read(actor_with(100)).powers) == 100
    overfull = read(actor_with(101))
    assert len(overfull.powers) == 100 and "Gift 100" in overfull.notes


@pytest.mark.parametrize("gap", ["_" * 300, "." * 300, " _ _ _ ", "____ (Claws) "])
def test_a_rating_can_be_far_from_its_name(gap):
    assert read(GAROU + f"Brawl{gap}4".encode()).brawl == 4


@pytest.mark.parametrize("words", ["Zoë à Việt ", "한국어 ", "がぎぐ。"])
def test_accents_are_joined_to_their_letters_all_through_a_long_text(words):
    text = f"{words * 5} " * 100
    assert tidy(unicodedata.normalize("NFD", text)) == " ".join(text.split())
    assert fold(unicodedata.normalize("NFD", text)) == fold(text)


def test_a_spreadsheet_can_end_in_many_empty_rows_but_not_in_any_number():
    assert [card.name for card in read_cards(CARDS + ",,,\n" * 65_536)] == ["Jab"]
    with pytest.raises(Refusal, match="at most 100,000 lines"):
        read_cards(CARDS + "\n" * 100_000)


def test_a_slip_is_matched_among_many_similar_names():
    names = [f"orc {n}" for n in range(1_000)] + ["mara"]
    assert near_matches("orcc 512", names, 1, 0.72) == ["orc 512"]
    assert near_matches("mraa", names, 3, 0.72) == ["mara"]
    assert near_matches("a" * 6_000, names, 3, 0.72) == []


async def test_a_long_option_is_refused_with_its_limit(ana):
    await ana.new("apocalypse", "Mara")
    await ana.refused("at most 200 characters", "help", topic="dex " * 1_500)
    await ana.refused("at most 200 characters", "rage", character="a" * 201)
    await ana.refused("at most 2,000 characters", "sheet set", field="notes", value="a" * 6_000)
    await ana.refused("at most 8 parts", "pool", size="dex " * 9)
    assert await ana.suggestions("pool", "size", "a" * 6_000) == {}
    await ana.ok("sheet set", field="notes", value="a" * 2_000)
    assert (await ana.sheet())["notes"] == "a" * 2_000


async def test_act_finds_the_one_hurt_friend_among_many(gm):
    powers = [{"name": f"Dear {n}", "cost": "9 gnosis", "effect": "heal 1"} for n in range(99)]
    powers.append({"name": "Touch", "effect": "heal 1"})
    await gm.ok("sheet import", file=("f", own_export(name="Healer", powers=powers)))
    board = await gm.ok("combat start")
    for n in range(20):
        await gm.ok("sheet import", file=("f", own_export(name=f"F{n}", lethal=int(n == 19))))
        await gm.ok("combat join")
    await gm.ok("combat join", character="Healer")
    panel = await gm.choose(await gm.click(board, "Act"), "Who acts", "Healer")
    offered = json.dumps(panel.selects)
    assert "Touch, on another" in offered and "Dear" not in offered

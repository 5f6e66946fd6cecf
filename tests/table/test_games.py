"""With GAMES set, a table sees only its own games, and other games' sheets are kept."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import discord as discord_py
import pytest
import yarl

from bot.cli import main
from bot.client import Ragebot
from bot.host.doctor import MEND, OK, _commands
from bot.rules.base.errors import Refusal
from bot.rules.catalog import RULEBOOK, games_named
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.table.service import GameService
from bot.ui.rate_limit import RateLimit
from bot.ui.render import mentions
from bot.ui.render.help import WELCOME
from bot.ui.render.topics import topics
from tests.support.databases import scratch_url
from tests.support.loopback import Discord
from tests.support.server import LoadedDice, Server, new_guild_id

NAMES = {
    "apocalypse": r"Apocalypse|WoD20",
    "werewolf5": r"5th.edition|Harano",
    "larp": r"LARP",
    "bluemountain": r"Blue Mountain",
    "dragonwarriors": r"Dragon Warriors|DEFENCE|ATTACK",
    "heroes": r"Heroes|\bDX\b",
}
OFF = "turned off"


def leaves(node, path=""):
    path = f"{path} {node['name']}".strip()
    children = [each for each in node.get("options", []) if each["type"] in (1, 2)]
    if not children:
        yield path, node
    for child in children:
        yield from leaves(child, path)


async def tree(names):
    bot = Ragebot(GameService(Database("sqlite:///never-opened.db"), games=games_named(names)))
    await bot.load_cogs()
    return dict(leaf for each in bot.command_payloads() for leaf in leaves(each))


def options(command):
    return {each["name"]: each["description"] for each in command["options"]}


@pytest.fixture
async def hosting(tmp_path, monkeypatch):
    """Start the bot with a choice of games, again and again, on one database and one server."""
    monkeypatch.setattr(mentions, "_ids", {})
    async with scratch_url(tmp_path) as url, Database(url) as database, Discord() as discord:
        await migrate(database)
        monkeypatch.setattr(discord_py.http.Route, "BASE", f"http://{discord.address}/api/v10")
        gateway = yarl.URL(f"ws://{discord.address}/gateway")
        monkeypatch.setattr(discord_py.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        server = Server(discord, new_guild_id(), LoadedDice())

        @asynccontextmanager
        async def start(names):
            service = GameService(database, server.dice, games=games_named(names))
            async with Ragebot(service, guild_ready_timeout=0.05) as server.bot:
                running = asyncio.create_task(server.bot.start("loopback"))
                await discord.until(lambda: running.done() or server.bot.is_ready())
                await discord.add_bot_to(server.id)
                yield server
                await server.bot.dispatcher.live.finish()
            await running

        yield start
        assert not discord.faults


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("apocalypse,larp", "apocalypse larp"),
        (" LARP ,  Apocalypse, larp,", "apocalypse larp"),
        ("Blue Mountain and dragon-warriors", "bluemountain dragonwarriors"),
        ("Werewolf, 5th edition, Werewolf: The Apocalypse", "apocalypse werewolf5"),
        ("w20 werewolf 5", "apocalypse werewolf5"),
        ("Heroes and Other Worlds", "heroes"),
        ("", " ".join(sorted(NAMES))),
        ("All", " ".join(sorted(NAMES))),
    ],
)
def test_games_are_named_as_people_type_them(typed, ids):
    assert [*games_named(typed).playable] == ids.split()


def test_a_name_that_fits_two_games_is_not_guessed():
    with pytest.raises(Refusal, match="is not a game's name"):
        games_named("werewolf")


def test_a_wrong_name_stops_start_up_with_the_list(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.host.logs.set_up", lambda *_: None)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("GAMES", "larp, vampire")
    assert main(["run"]) == 1
    error = capsys.readouterr().err
    assert "GAMES: “vampire”" in error and all(id in error for id in NAMES)


@pytest.mark.parametrize("names", [*NAMES, "apocalypse,larp"])
async def test_nothing_names_another_game_or_an_absent_command(hosting, names):
    commands, chosen = await tree(names), names.split(",")
    absent = (await tree("")).keys() - commands.keys()
    seen = [WELCOME, json.dumps(commands)]
    async with hosting(names) as server:
        gm, ana = server.gm, server.ana

        async def read(actor, command, **given):
            server.bot.dispatcher.boundary.limit = RateLimit()
            seen.append((await actor(command, **given)).text)

        for command in ("help", "gm rules", "gm powers list", "gm award", "odds"):
            await read(gm, command)
        for command, option in (("combat join", "stock"), ("gm rules", "rule"), ("odds", "of")):
            seen += (await gm.suggestions(command, option)).values()
        for topic in topics(None, games_named(names)):
            await read(gm, "help", topic=topic)
        for id in chosen:
            await ana.new(id, f"Ash of {id}")
            await read(ana, "help")
            system = RULEBOOK.playable[id]
            await read(gm, "gm call", pool=system.example_call)
            assert "Group roll" in seen[-1]
            for name in (*system.command_named, *(system.instead.keys() - absent)):
                await read(ana, "help", topic=name)
    text = "\n".join(seen)
    others = "|".join(pattern for id, pattern in NAMES.items() if id not in chosen)
    assert not re.findall(rf".{{0,40}}(?:{others}).{{0,40}}", text)
    assert not [path for path in absent if re.search(rf"(?<!\w)/{path}\b", text)]


async def test_a_table_has_only_its_own_commands_options_and_choices():
    werewolves, warriors = await tree("apocalypse,larp"), await tree("dragonwarriors")
    assert {"card", "challenge", "moon", "gm cards add", "sheet check"} <= werewolves.keys()
    assert not {"terror", "berserk", "sheet new heroes"} & werewolves.keys()
    assert not {"defence", "armour", "pool"} & options(werewolves["attack"]).keys()
    assert not {"moon", "gm moon", "gm cards add", "sheet check", "pool"} & warriors.keys()
    assert [*options(warriors["gm award"])] == ["xp", "character", "reason", "everyone"]
    assert not {"fire", "position"} & options(warriors["attack"]).keys()
    assert "soak" not in options(warriors["combat join"])
    assert "reflexes" not in options(werewolves["combat join"])
    assert "frenzy" not in options(warriors["orders"])
    system = next(o for o in werewolves["sheet import"]["options"] if o["name"] == "system")
    assert [choice["value"] for choice in system["choices"]] == ["apocalypse", "larp"]


async def test_an_option_names_its_game_only_if_another_game_has_the_command():
    async def about_rage_dice(names):
        return options((await tree(names))["pool"])["rage"]

    assert (await about_rage_dice("werewolf5,larp")).startswith("5th edition: Rage dice")
    assert (await about_rage_dice("werewolf5,heroes")).startswith("Rage dice")
    assert (await about_rage_dice("werewolf5")).startswith("Rage dice")


@pytest.mark.parametrize("names", ["", "apocalypse", "heroes"])
async def test_the_most_used_options_come_first(names):
    commands = await tree(names)
    attack = [*options(commands["attack"])]
    assert attack[:2] == ["target", "weapon"] and attack[-2:] == ["note", "faces"]
    assert attack.index("character") < attack.index("damage")
    assert [*options(commands["roll"])] == ["dice", "character", "secret", "note", "faces"]


async def test_without_a_sheet_a_5th_edition_table_rolls_its_own_pool(hosting):
    async with hosting("werewolf5") as server:
        server.load(10, 10, 1)
        assert "4 successes" in (await server.ana.ok("pool", size="3")).text
        assert "%" in (await server.ana("odds", size="3")).text


async def test_a_change_is_synced_and_the_doctor_agrees(hosting):
    async with hosting("heroes") as server:
        assert (await _commands(server.bot, games_named("heroes"))).verdict == OK
        assert (await _commands(server.bot, games_named("larp"))).verdict == MEND
    async with hosting("larp") as server:
        assert (await _commands(server.bot, games_named("larp"))).verdict == OK


async def test_another_games_sheet_is_kept_but_not_played(hosting):
    async with hosting("") as server:
        gm, ana, ben = server.gm, server.ana, server.ben
        made = await ana.new("heroes", "Hrolf")
        await ben.new("apocalypse", "Mara")
        board = await gm.ok("combat start")
        await ana.ok("combat join")
        await ben.ok("combat join")
        await gm.ok("combat join", stock="Ogre")
        await gm("combat save", name="Cave")
        await ana.ok("wound", amount=1)
        sheet = await ana.sheet()

    async with hosting("apocalypse") as server:

        def rested():
            server.bot.dispatcher.boundary.limit = RateLimit()

        assert "Hrolf" in (await ana("sheet list")).text and await ana.sheet() == sheet
        assert "Hrolf" in (await ana("sheet show")).text
        for command in ("attack", "rage", "odds", "sheet edit", "sheet check", "orders"):
            rested()
            await ana.refused(OFF, command)
        await ana.refused(OFF, "sheet use", character="Hrolf")
        await ana.refused(OFF, "sheet import", file=("h.json", json.dumps(sheet).encode()))
        assert OFF in (await ana.click(made, made.labels[0])).text
        rested()
        await ben.refused(OFF, "attack", target="Ogre")
        await ana.ok("roll", dice="3d6")
        assert "/sheet new apocalypse" in (await ana("help")).text
        assert "Hrolf" not in (await gm.ok("gm call", pool="wits")).text
        assert "Hrolf" not in (await gm.ok("gm award", xp=1, everyone=True)).text
        await gm.refused("no stock foe", "combat join", stock="Ogre")
        await gm.refused("not one of the choices", "gm rules", rule="berserk", value="iq")
        rested()
        for actor in (gm, ana):
            assert "Hrolf" in (await actor("log")).text
            await actor.click(board, "Act")
        await gm.ok("round")
        await gm.rules("gm undo", action=8)
        await gm.ok("combat leave", character="Hrolf")
        await ana.refused(OFF, "combat join")
        rested()
        await gm.ok("combat end")
        await gm.refused(OFF, "combat start", encounter="Cave")
        await gm.ok("gm time", passed="night")
        await ana.confirmed("sheet delete")
        await gm.rules("gm undo")

    async with hosting("heroes") as server:
        await ana.ok("wound", amount=1, character="Hrolf")
        await ben.confirmed("privacy delete")
        assert "Mara" not in (await gm("sheet list")).text


async def test_a_stat_block_is_read_only_as_a_game_on_offer(hosting):
    async with hosting("apocalypse") as server:
        review = await server.ana.review("Name: Hrolf\nST 12, DX 11, IQ 9, EN 10")
        assert "Heroes & Other Worlds, which this bot's host has turned off" in review.text
        await server.ana.paste(
            "Name: Ash\nAuspice: Ahroun\nStrength 3, Dexterity 3, Stamina 2, Brawl 2"
        )
        assert (await server.ana.sheet())["system"] == "apocalypse"


async def test_a_heroes_table_is_shown_nothing_of_werewolves(hosting):
    commands = await tree("heroes")
    shown = [commands["use"]["description"], *options(commands["power add"]).values()]
    shown.append(options(commands["gm state"])["effect"])
    assert not re.findall(r"gnosis|\brage|claws|Gift|fetish|-2 dice|willpower", " ".join(shown))
    async with hosting("heroes") as server:
        await server.ana.new("heroes", "Hrolf")
        await server.ana.ok("power add", name="Hex", effect="heal 2, 3 damage, cannot act")
        assert "moon" not in (await server.gm.ok("combat start")).text
        await server.gm.ok("gm state", character="Hrolf", set="Bound", effect="cannot act")
        assert "moon" not in (await server.gm("log")).text


async def test_discord_is_told_a_numbers_range():
    glory = next(o for o in (await tree(""))["gm award"]["options"] if o["name"] == "glory")
    assert (glory["min_value"], glory["max_value"]) == (-10, 10)


@pytest.mark.parametrize("game", NAMES)
async def test_the_form_for_pasting_shows_a_sheet_that_the_game_can_import(hosting, game):
    async with hosting(game) as server:
        example = (await server.ana("sheet import")).boxes[0]["placeholder"]
        assert "Imported" in (await server.ana.paste(example)).text
        assert (await server.ana.sheet())["system"] == game

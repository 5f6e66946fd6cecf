"""The frozen campaign after migration, against what the released bot answered. See its README."""

import asyncio
import json
import re
import signal
import sys
from collections import Counter
from contextlib import closing
from datetime import datetime

import discord as discord_py
import pytest
import yarl
from sqlalchemy import MetaData, select

from bot.client import Ragebot
from bot.rules.catalog import RULEBOOK
from bot.rules.engine.context import STEPS
from bot.rules.engine.situation import Combat
from bot.rules.systems.apocalypse.budget import DEFENCE
from bot.store import codec, schema
from bot.store.database import Database
from bot.store.migrate import migrate, revision_of
from bot.store.repositories import characters as stored
from bot.store.repositories.servers import TableSettings
from bot.table.history.entry import Entry
from bot.table.history.reading import log_of
from bot.table.permissions import Caller
from bot.table.rewriting.rolls import rolls_of
from bot.table.service import GameService
from bot.ui.rate_limit import RateLimit
from migrations.format_1.actions import upgraded_action
from migrations.format_1.cast import Cast, Split
from migrations.format_1.entries import upgraded_entry
from migrations.format_1.mentions import Mentions, mention
from tests.store.test_frozen_formats import CAMPAIGN, as_read, copy_of
from tests.support import loopback
from tests.support.loopback import GUILD, Discord
from tests.support.server import Server

EXPECTED = json.loads(CAMPAIGN.with_name("expected.json").read_text(encoding="utf-8"))
SERVERS = {getattr(loopback, name): answers for name, answers in EXPECTED["servers"].items()}


OFFERED_IN_SECRET = "p:20:199:"  # a secret's next step is now secret too
PICKS_BY_ORDER = "p:1:188:0:0:frenzy"  # the same face now falls on someone else
WHILE_DOWN = "p:26:223:0:0:recheck"
# What an Apocalypse frenzy, wound or attack now changes besides.
NEW_RULINGS = ("form", "scars", "effects", "last_weapon")
REWORDED = {" more rolled": " more"}
# Rolls that today's rules do not make, by their action.
NO_LONGER_ROLLED = {
    73: "ignoring wounds while unhurt",
    **dict.fromkeys((214, 215, 223), "Rage and flight for someone who is unconscious"),
}


def words(text):
    for old, new in REWORDED.items():
        text = text.replace(old, new)
    return Counter(re.findall(r"\w+", text))


def told(text):
    """An action's lines, less the summary of each sheet, which is made afresh from the sheet."""
    sheet = r"^(\*\*[^*]+\*\*: )?((Rage|HP|EN) [●○\d−]|Homid|Glabro|Crinos|Hispo|Lupus|hurt$)"
    return [
        line.removeprefix("-# ").lstrip("\\").replace("### ", "## ")
        for line in text.replace("hurt · ", "").splitlines()
        if not re.match(sheet, line)
    ]


def names_and_numbers(text):
    text = re.sub(
        r"\*\*(owes|Round).*?\*\*|<@\d+>|^\d+\\. |initiative \d+|−\d", "", text, flags=re.M
    )
    return Counter([*re.findall(r"\d+", text), *re.findall(r"\*\*(.*?)\*\*", text)])


def outcome_in(text):
    return words("".join(re.findall(r"^### (.*)", text, re.M)[:1]))


def cases(kind, name):
    listed = [(guild, case) for guild, answers in SERVERS.items() for case in answers[kind]]
    return pytest.mark.parametrize("guild, case", listed, ids=[name(case) for _, case in listed])


def every_row(connection):
    tables = MetaData()
    tables.reflect(connection)
    return {
        name: [row._asdict() for row in connection.execute(select(t).order_by(*t.primary_key))]
        for name, t in tables.tables.items()
    }


class Campaign:
    """The bot, in this process, on one migrated copy that each test leaves as it found it."""

    def __init__(self, discord, bot, old, new):
        self.discord, self.bot, self.old, self.new = discord, bot, old, new
        self.service = bot.dispatcher.service

    def member(self, guild, name, channel=loopback.TABLE):
        server = Server(self.discord, guild)
        return {"gm": server.gm, "player": server.ana, "rival": server.ben}[name].at(channel)

    async def rows(self, *tables):
        def read(connection):
            return {
                table.name: [row._asdict() for row in connection.execute(select(table))]
                for table in tables
            }

        return await self.service.database.read(read)

    async def first_new_action(self, guild):
        number = len(SERVERS[guild]["log"]) + 1
        return await self.look(guild, lambda uow: log_of(uow).one(number))

    async def look(self, guild, look):
        return (await self.service.view(Caller(guild, 0, (0,)), look)).value

    async def restore(self):
        def write(connection):
            for table in schema.PER_SERVER:
                connection.execute(table.delete())
                if self.new[table.name]:
                    connection.execute(table.insert(), self.new[table.name])

        await self.service.database.write(0, write)
        self.bot.dispatcher.boundary.limit = RateLimit()

    async def check_character(self, guild, name, expected, ruled=()):
        gm = self.member(guild, "gm", expected.get("channel", loopback.TABLE))
        if expected.get("export"):
            now, then = as_read(await gm.sheet(name)), as_read(expected["export"])
            assert {k: v for k, v in now.items() if k not in ruled} == {
                k: v for k, v in then.items() if k not in ruled
            }
        else:  # an extra has no export
            assert words(expected["show"]) <= words((await gm("sheet show", character=name)).text)

    async def check_changes(self, guild, changed, only=None):
        """Asks after each character that should have changed, and each whose rows have."""
        known, now = SERVERS[guild]["characters"], await self.rows(schema.characters, schema.tables)
        here = [row for row in now["characters"] if row["server_id"] == guild]
        gone = {name for name, change in changed.items() if change is None}
        if only is None:
            assert {row["name"] for row in here} == {*known, *changed} - gone
        else:
            here = [row for row in here if row["character_id"] in only]
            assert not gone & {row["name"] for row in here}
        time_moved = any(row not in self.new["play_tables"] for row in now["play_tables"])
        for row in here:
            if (name := row["name"]) in changed or time_moved or row not in self.new["characters"]:
                was, change = known.get(name, {}), changed.get(name, {})
                expected = was | change
                if was.get("export") and expected["export"]:
                    expected["export"] = was["export"] | change.get("export", {})
                    del expected["show"]  # recorded only for extras
                tabletop = (expected.get("export") or {}).get("system") == "apocalypse"
                await self.check_character(
                    guild, name, expected, (*NEW_RULINGS * tabletop, "in_umbra")
                )


@pytest.fixture(scope="module")
async def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("campaign")
    async with copy_of(CAMPAIGN, folder) as url, Discord() as discord:
        database = Database(url)
        old = await database.read(every_row)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)  # for PostgreSQL's backup
            await migrate(database)
            patch.setattr(discord_py.http.Route, "BASE", f"http://{discord.address}/api/v10")
            gateway = yarl.URL(f"ws://{discord.address}/gateway")
            patch.setattr(discord_py.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
            now = datetime.fromisoformat(EXPECTED["clock"])
            service = GameService(database, lambda n: (n + 1) // 2 + 1 if n > 2 else 1, lambda: now)
            new = await database.write(0, every_row)
            await database.write(0, lambda c: c.execute(schema.meta.delete()))  # so that it syncs
            async with Ragebot(service, guild_ready_timeout=0.05) as bot:
                running = asyncio.create_task(bot.start("loopback"))
                await discord.until(lambda: running.done() or bot.is_ready())
                assert not running.done(), running.exception()
                yield Campaign(discord, bot, old, new)
            await running
        await database.close()


@pytest.fixture
async def campaign(migrated):
    yield migrated
    await migrated.restore()
    migrated.discord.forget_replies()
    assert not migrated.discord.faults


# What the released bot answered


@pytest.mark.parametrize("guild", SERVERS)
async def test_every_sheet_is_whole_and_each_member_plays_whom_they_did(campaign, guild):
    for name, expected in SERVERS[guild]["characters"].items():
        await campaign.check_character(guild, name, expected)
        gm = campaign.member(guild, "gm", expected["channel"])
        labels = (await gm("sheet show", character=name)).labels
        lost = [old for old in expected["labels"] if not any(n.startswith(old) for n in labels)]
        assert not lost, name
    for active in SERVERS[guild]["active"]:
        for member in ("gm", "player", "rival"):
            reply = await campaign.member(guild, member, active["channel"])("sheet export")
            name = json.loads(reply.files["sheet.json"])["name"] if reply.files else None
            assert name == active[member]


@pytest.mark.parametrize("guild", SERVERS)
async def test_every_action_and_view_reads_as_it_did_to_the_same_people(campaign, guild):
    log = SERVERS[guild]["log"]
    in_full = [each | {"command": "log", "options": {"action": int(n)}} for n, each in log.items()]
    differences = []
    for view in (*in_full, *SERVERS[guild]["views"]):
        for members, text in view["text"].items():
            for member in members.split():
                whole_server = (
                    view["options"] == {"view": "dice"} or view["command"] == "sheet list"
                )
                if whole_server and member != "gm":
                    continue  # a player's now leaves out other channels' dice and NPCs
                actor = campaign.member(guild, member, view["channel"])
                reply = await actor(view["command"], **view["options"])
                kept = words if view["command"] == "log" else names_and_numbers
                same = kept(text) <= kept(reply.text)
                if not (told(text) == told(reply.text) if view in in_full else same):
                    differences.append((view["command"], view["options"], member, text, reply.text))
    assert not differences


@cases("buttons", lambda case: case["custom_id"])
async def test_an_open_button_does_what_it_did(campaign, guild, case, monkeypatch):
    monkeypatch.setitem(vars(STEPS), "values", ("press", "auto"))  # as the released bot played
    monkeypatch.setitem(vars(DEFENCE), "values", ("free", "action"))  # the changelog's upgrade step
    actor = campaign.member(guild, case["member"], case["channel"])
    reply = await actor.forge(case["custom_id"])
    if "End it anyway" in reply.labels:
        reply = await actor.click(reply, "End it anyway")
    if case["custom_id"].startswith(WHILE_DOWN):
        assert reply.private and "is unconscious" in reply.text
        return
    if case["custom_id"] != PICKS_BY_ORDER:
        assert outcome_in(case["text"]) <= words(reply.text)
    assert reply.private or not case["custom_id"].startswith(OFFERED_IN_SECRET)
    assert bool(await campaign.first_new_action(guild)) == case["logged"]
    await campaign.check_changes(guild, case["changed"])


@cases("questions", lambda case: case["command"])
async def test_an_open_question_says_that_it_has_expired(campaign, guild, case):
    actor = campaign.member(guild, case["member"], case["channel"])
    assert "has expired" in (await actor.forge(case["custom_id"], private=True)).text
    await campaign.check_changes(guild, {})


async def overrule(campaign, guild, command, case):
    """Old play goes only if it rests on a sheet that now differs, so less can go than used to."""
    gm = campaign.member(guild, "gm", case["channel"])
    reply = await gm(command, **case["options"])
    if "Confirm" in reply.labels:
        reply = await gm.click(reply, "Confirm")
    action = await campaign.first_new_action(guild)
    no_roll = command == "gm override" and case["options"]["action"] in NO_LONGER_ROLLED
    if "refusal" in case or no_roll:
        assert reply.private and not action, reply.text
        return
    assert action, reply.text
    assert "now" not in case or f"→ {case['now']}**" in reply.text
    ruling = action.entry.ruling
    # The released bot did not count an action that an override stood in for.
    rows = (row for row in campaign.new["actions"] if row["server_id"] == guild)
    took_back = len({*ruling.later} - {row["number"] for row in rows if row["replaced_by"]})
    assert took_back <= case["took_back"]
    if took_back == case["took_back"]:
        await campaign.check_changes(guild, case["changed"])
        return
    overruled = await campaign.look(guild, lambda uow: log_of(uow).one(ruling.of).entry)
    rewound = action.entry.cast & overruled.cast if ruling.later else ()
    await campaign.check_changes(guild, case["changed"], only=rewound)


@cases("overrides", lambda case: " ".join(map(str, case["options"].values())))
async def test_an_old_roll_can_be_overridden(campaign, guild, case):
    await overrule(campaign, guild, "gm override", case)


@cases("undos", lambda case: str(case["options"]["action"]))
async def test_an_old_action_can_be_undone(campaign, guild, case):
    await overrule(campaign, guild, "gm undo", case)


# What is stored


def test_every_document_is_as_this_release_would_have_written_it(migrated):
    new, card = migrated.new, RULEBOOK.content["cards"].model
    models = {"actions": Entry, "combats": Combat, "content": card, "play_tables": TableSettings}
    for table, model in models.items():
        assert len(new[table]) == len(migrated.old["cards" if table == "content" else table])
        for row in new[table]:
            doc = row.get("doc") or row["settings"]
            stored = codec.unpack(doc)
            if stored.get("note") == "Cannot be dodged":  # A card's note is read when it is loaded.
                stored = {k: v for k, v in stored.items() if k != "note"} | {"no_dodge": True}
            assert codec.as_json(codec.decode(model, doc)) == stored


async def test_each_version_is_stored_once_and_split_as_this_release_would(migrated):
    query = select(*stored.VERSION_COLUMNS, schema.versions.c.server_id)
    query = query.join_from(schema.versions, schema.profiles, stored.IS_ITS_PROFILE)
    rows = await migrated.service.database.read(lambda c: c.execute(query).all())
    assert len(rows) == len(migrated.new["versions"]) > 3 * len(migrated.new["profiles"])
    distinct = set()
    for row in rows:
        character = stored.version_in(row).character
        assert stored._profile_of(character) == codec.unpack(row.profile)
        assert stored._state_of(character) == codec.unpack(row.state)
        distinct.add((row.server_id, codec.encode(character)))
    assert len(distinct) == len(rows)


@pytest.mark.parametrize("guild", SERVERS)
async def test_todays_rules_make_every_old_roll_again_with_the_same_outcome(migrated, guild):
    lost = set()

    def check(uow):
        every = log_of(uow).numbered(range(1, 1_000))
        for action in (each for each in every if each.entry.replay):
            rolls = rolls_of(uow, action)
            if [roll.event for roll in rolls] != action.entry.rolls:
                lost.add(action.entry.number)
            for roll in rolls:
                outcome = roll.outcomes.from_id(roll.record.outcome)
                assert roll.outcomes.label(outcome) == roll.event.text
        return len(every)

    checked = await migrated.service.view(Caller(guild, 0, (0,)), check)
    assert checked.value == len(SERVERS[guild]["log"])
    assert lost == (NO_LONGER_ROLLED.keys() if guild == GUILD else set())


def texts_in(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from texts_in(each, f"{path}.{key}")
    elif isinstance(value, list):
        for each in value:
            yield from texts_in(each, path)
    elif isinstance(value, str):
        yield path, value


def test_no_document_names_a_character_except_the_record_of_its_renaming(migrated):
    names = {row["name"] for row in migrated.new["profiles"]} | {"Wisp"}  # who was erased
    any_name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)")
    rows = (row for table in migrated.new.values() for row in table if "doc" in row)
    found = {
        (path, text)
        for row in rows
        for path, text in texts_in(codec.unpack(row["doc"]))
        if any_name.search(text)
    }
    assert found == {(".events.text", "Was Bran")}  # an event of its own, which erasure drops


@pytest.mark.sqlite
async def test_the_file_shrinks_and_keeps_nothing_of_the_old_documents(tmp_path):
    async with copy_of(CAMPAIGN, tmp_path) as url:
        database = Database(url)
        await migrate(database)
        data = b"".join(file.read_bytes() for file in tmp_path.glob("*.db*"))
        await database.close()
    assert len(data) < CAMPAIGN.stat().st_size / 2
    assert b"Wisp" not in data and b'"format":1' not in data


async def test_a_kill_halfway_leaves_format_1_whole_and_the_next_start_finishes(tmp_path):
    copies = range(1, 6)
    enlarge = "".join(
        f"CREATE TEMP TABLE more AS SELECT * FROM actions WHERE server_id = {GUILD};"
        f"UPDATE more SET server_id = {server}, interaction_id = NULL;"
        "INSERT INTO actions SELECT * FROM more; DROP TABLE more;"
        for server in copies
    )
    async with copy_of(CAMPAIGN, tmp_path, enlarge) as url, Discord() as discord:
        database = Database(url)
        before = await database.read(every_row)
        await discord.spawn(sys.executable, env={"DATABASE_URL": url})
        await discord.until(lambda: "Converted 100 of" in discord.log.read_text())
        assert await discord.stop_bots(signal.SIGKILL) == [-signal.SIGKILL]
        assert await database.read(revision_of) == "0001"
        assert await database.read(every_row) == before
        await database.close()  # PostgreSQL's prepared statements are for the old tables

        await discord.start_bot(sys.executable, env={"DATABASE_URL": url})
        assert "## Dancer 3" in (await Server(discord).gm("log", action=203)).text
        assert len((await database.read(every_row))["actions"]) == len(before["actions"])
        await database.close()


# What the campaign happens not to hold


@pytest.fixture
def cast():
    with closing(Cast()) as cast:
        yield cast


def character(id, name, owner=1):
    return Split(id, {"name": name, "owner_id": owner, "npc": False}, {}, {})


def old_action(migrated, number):
    rows = migrated.old["actions"]
    (doc,) = (row["doc"] for row in rows if (row["server_id"], row["number"]) == (GUILD, number))
    return json.loads(doc)


def test_a_name_means_whoever_had_it_last_even_with_a_comma_in_it(cast):
    for each in ((1, "Dan"), (1, "Daniel"), (2, "Dan"), (3, "Dan, the Red or Blue")):
        cast.store(character(*each))
    text = Mentions(cast, []).series("Dan, (erased), Dan, the Red or Blue or Daniel")
    assert text == f"{mention(2)}, (erased), {mention(3)} or {mention(1)}"
    in_an_override = Mentions(cast, [{"id": 1, "name": "Dan"}])
    assert (in_an_override.one("Dan"), in_an_override.versions) == (mention(1), {1: 1})


def test_the_newest_profile_has_the_last_owner(cast):
    assert [cast.store(character(1, "Dan", owner)) for owner in (7, 7, 8, 7)] == [1, 1, 2, 3]
    assert [profile["owner_id"] for profile in cast.profiles] == [7, 8, 7]


def test_an_overridden_pick_and_its_undo_mention_both_victims(migrated, cast):
    pick = old_action(migrated, 203)
    ids = {each["name"]: each["id"] for each in pick["replay"]["situation"]["roster"]}
    for name, id in ids.items():
        cast.store(character(id, name))
    pick["events"][0]["text"], pick["events"][0]["throw"]["natural"] = "Ogre", "Dancer 3"
    ruling = {"of": 1, "origin": 1, "later": [], "was": "Dancer 3", "now": "Ogre", "replaced": {}}
    override = upgraded_entry(pick | {"category": "override", "ruling": ruling}, cast)
    was, now = mention(ids["Dancer 3"]), mention(ids["Ogre"])
    assert (override["ruling"]["was"], override["ruling"]["now"]) == (was, now)
    assert override["events"][0]["roll"].items() >= {"outcome": "4", "natural": was}.items()

    undo = old_action(migrated, 177)
    undo["ruling"]["of"] = 203
    words = "That was an override, so #1 stands again: {}."
    undo["events"] = [undo["events"][0] | {"title": "", "text": words.format("Dancer 3")}]
    undo["after"]["characters"] = {}
    undone = upgraded_entry(undo, cast)
    assert undone["events"][0]["text"] == words.format(was)
    assert str(ids["Dancer 3"]) in undone["mentioned"]


@pytest.mark.parametrize(
    "typed, comment, kept",
    [
        ("d20 looking for Wisp", "looking for (erased)", "d20 # looking for (erased)"),
        ("4d6 kh3 + 2 Kh 🦋 hides", "(erased) hides", "4d6 kh3 + 2 # (erased) hides"),
        ("7d10≥6#47", "(erased)", "7d10≥6 # (erased)"),
    ],
)
def test_a_name_erased_from_a_title_leaves_the_typed_dice(migrated, cast, typed, comment, kept):
    roll = old_action(migrated, 25)
    roll["replay"]["steps"][0]["action"]["dice"] = typed
    roll["events"][0]["title"] = f"Roll · {comment}"
    assert upgraded_entry(roll, cast)["replay"]["steps"] == [
        {"action": {"do": "roll", "dice": kept}}
    ]


@pytest.mark.parametrize(
    "system, typed, read",
    [
        ("apocalypse", {"do": "rage", "trigger": "The Moon"}, {"trigger": "moon"}),
        ("apocalypse", {"do": "attack", "weapon": "a KLAIVE"}, {"weapon": "klaive"}),
        ("apocalypse", {"do": "shift", "pay": "1 Rage"}, {"pay": "rage"}),
        ("bluemountain", {"do": "shift", "form": "Hispo", "pay": "1 Rage"}, {"pay": "1"}),
        ("dragonwarriors", {"do": "attack", "weapon": "d8, 4"}, {"weapon": "d8, 4"}),
        ("larp", {"do": "gnosis", "use": "Step sideways"}, {"use": "sidestep"}),
    ],
)
def test_a_choice_stored_as_typed_becomes_its_value(system, typed, read):
    action = upgraded_action(typed, system, on_a_button=False)
    assert action.items() >= read.items() and action["do"] in RULEBOOK.actions

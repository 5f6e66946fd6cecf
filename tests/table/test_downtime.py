"""The report that nights and sessions give, as the channel reads it."""

import pytest

from tests.support.loopback import SIDE_ROOM


def line_of(name, reply):
    (line,) = [each for each in reply.text.splitlines() if name in each.partition(":")[0]]
    return line


async def test_a_week_heals_by_each_sheets_rules_in_one_message(gm, ana, ben):
    await ana.new("apocalypse", "Mara", breed="metis")
    await ana.ok("sheet set", field="willpower", value="1")
    await ana.ok("wound", amount=7, kind="aggravated")
    await ben.new("apocalypse", "Rolf")
    await ben.ok("wound", amount=4)
    await gm.new("apocalypse", "Nell", kind="kinfolk")
    await gm.ok("wound", amount=4)
    for system, name in (("heroes", "Hild"), ("larp", "Moth"), ("dragonwarriors", "Bran")):
        player = ana.but(id=ana.id + 10 + len(system))
        await player.new(system, name)
        if name != "Bran":
            await player.ok("wound", amount=2)
    week = await gm.ok("gm time", passed="night", days=7)
    assert len(week.messages) == 1 and "Bran" not in week.text
    assert "Health 0 → 7/7 · Willpower 1 → 3/3" in line_of("Mara", week)
    assert "Shifts to heal" in line_of("Rolf", week) and "23 days" in line_of("Nell", week)
    assert line_of("Hild", week) == line_of("Moth", week) and "/heal" in line_of("Hild", week)
    assert "Heals 7 aggravated" in (await ana("log", action=week.number)).text
    assert (await ana.sheet())["aggravated"] == 0
    await gm.rules("gm undo", action=week.number)
    assert (await ana.sheet())["aggravated"] == 7 and not (await gm.sheet())["days_mending"]


async def test_undoing_a_wound_changes_what_a_later_week_healed(gm, ana, now):
    await ana.new("apocalypse", "Nell", kind="kinfolk", stamina=5)
    await ana.ok("wound", amount=3)
    worse = await ana.ok("wound", amount=1)
    week = await gm.ok("gm time", passed="night", days=7)
    await gm.rules("gm undo", action=worse.number)
    assert (await ana.sheet())["lethal"] == 2
    assert "Health 4 → 5/7" in (await now(week)).text


async def test_someone_who_was_not_reported_on_heals_just_the_same(gm, ana):
    away = ana.at(SIDE_ROOM)
    await away.new("apocalypse", "Mara", willpower=9)
    await away.ok("sheet set", field="willpower", value="1")
    await away.ok("wound", amount=5, kind="aggravated")
    for _ in range(3):
        assert "Mara" not in (await gm.ok("gm time", passed="night")).text
    sheet = await ana.sheet()
    assert (sheet["aggravated"], sheet["willpower"]) == (2, 4)
    spent = await away.ok("willpower", use="wounds")
    for reply in (spent, await away("log", action=spent.number)):
        assert "3/9 (−1)" in reply.text


async def test_an_npcs_figures_are_for_the_gms(gm, ana):
    await gm.new("apocalypse", "Dancer", npc=True, breed="metis")
    await gm.ok("combat start")
    await gm.ok("combat join", character="Dancer")
    await gm.ok("wound", character="Dancer", amount=5, kind="aggravated")
    await gm.ok("combat leave", character="Dancer")
    nights = await gm.ok("gm time", passed="night", days=3)
    for seen in (nights, await ana("log", action=nights.number)):
        assert line_of("Dancer", seen) == "**Dancer**: Hurt"
    assert "Health 2 → 5/7" in (await gm.click(nights, "GM's view")).text


async def test_a_session_in_the_fifth_edition_keeps_its_report_when_a_button_is_pressed(gm, ana):
    await ana.new("werewolf5", "Lia", composure=2, resolve=3)
    await ana.ok("sheet set", field="willpower_superficial", value="4")
    await gm.ok("shift", character="Lia", form="glabro", faces="9")
    session = await gm.ok("gm time", passed="session")
    assert "Willpower 1 → 4/5" in session.text and "owes Rage checks" in session.text
    answered = await ana.click(session, "Shift to Homid")
    assert "Willpower 1 → 4/5" in answered.text and "Takes Homid" in answered.text
    assert "owes" not in answered.text


@pytest.mark.parametrize(("size", "plain"), [(40, False), (40, True), (100, True)])
async def test_a_large_table_gets_one_message(gm, ana, size, plain):
    if plain:
        await gm("plaintext", enabled=True)
    names = [f"Runs-With-Storms {n:03}" for n in range(size)]
    for n, name in enumerate(names):
        player = ana.but(id=ana.id + 100 + n)
        await player.new("apocalypse", name, health_levels=10 + n % 5)
        await player.ok("wound", amount=5 + n % 4, kind="aggravated")
    week = await gm.ok("gm time", passed="night", days=4)
    shown = [name for name in names if name in week.text]
    assert len(week.messages) == 1 and shown == names[: len(shown)]
    if size == 40:
        assert shown == names
    else:
        assert len(shown) > 50 and f"and {size - len(shown)} more characters" in week.text
        details = await ana.click(week, "Details")
        await ana.discord.until(lambda: names[-1] in details.text, seconds=5)
        assert details.private and all(name in details.text for name in names)


async def test_a_garou_whom_the_gm_rules_dead_stays_dead(gm, ana):
    await ana.new("apocalypse", "Mara", breed="metis")
    await ana.ok("wound", amount=9)
    await gm.ok("gm state", character="Mara", set="dead")
    assert "Mara" not in (await gm.ok("gm time", passed="night", days=7)).text
    await ana.refused("is dead", "heal", amount=1)
    await ana.refused("is dead", "burnrage", use="active")
    await gm("round", character="Mara")
    assert (await ana.sheet())["lethal"] == 7


async def test_each_session_that_someone_missed_heals_them(gm, ana):
    away = ana.at(SIDE_ROOM)
    await gm.ok("gm time", passed="session")
    await away.new("werewolf5", "Lia", composure=2, resolve=2)
    await away.ok("sheet set", field="willpower", value="9")
    await away.ok("sheet set", field="willpower_superficial", value="9")
    for passed in ("session", "night", "session", "session"):
        assert "Lia" not in (await gm.ok("gm time", passed=passed)).text
    assert (await ana.sheet())["willpower_superficial"] == 3

"""A select can be used again at once, and reaches everything that it lists."""

import pytest

from bot.ui import tracking
from tests.table.test_boundary import slow  # noqa: F401
from tests.table.test_fights import MISS, fight


def labels(panel, placeholder):
    (select,) = (each for name, each in panel.selects.items() if placeholder in name)
    return [option["label"] for option in select["options"]]


async def every_label(member, panel, placeholder):
    """Turn a select's pages until they come round again."""
    pages = []
    while (page := labels(panel, placeholder)) not in pages:
        pages.append(page)
        if page[-1].startswith("More"):
            panel = await member.choose(panel, placeholder, "More")
            assert panel.edited
    return {label for page in pages for label in page if not label.startswith("More")}


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("restarted", [False, True])
async def test_the_same_foe_can_be_picked_every_round(
    world, server, gm, ana, now, plain, restarted
):
    await ana("plaintext", enabled=plain)
    panel = await ana.click(await fight(gm, ana), "Act")
    if restarted:
        world.bot.dispatcher.live._tracker.known.clear()
    for _ in range(2):
        server.load(*MISS)
        attack = await ana.choose(await now(panel), "at whom", "Fomor")
        assert "Misses" in attack.text and not attack.private
        await gm.ok("round")
    assert "Mara" in (await now(panel)).text and (await now(panel)).private


async def test_a_slow_or_refused_pick_frees_its_select_too(world, gm, ana, now, slow):  # noqa: F811
    panel = await ana.click(await fight(gm, ana), "Act")
    world.bot.dispatcher.live._tracker.known.clear()
    assert not (await ana.choose(panel, "at whom", "Fomor")).private
    await gm.ok("combat down", character="Mara")
    for _ in range(2):
        assert (await ana.choose(await now(panel), "at whom", "Fomor")).private


async def test_a_pick_wakes_a_panel_whose_token_has_expired(server, gm, ana, now, monkeypatch):
    board = await fight(gm, ana)
    with monkeypatch.context() as patch:
        patch.setattr(tracking, "TOKEN_LIFE_S", -1)
        panel = await ana.click(board, "Act")
        await now(panel)
    server.load(*MISS)
    await ana.choose(panel, "at whom", "Fomor")
    assert any("1 Rage" in name for name in (await now(panel)).selects)


async def test_a_pick_that_came_too_late_changes_nothing(server, gm, ana, now):
    panel = await ana.click(await fight(gm, ana), "Act")
    before = await ana.sheet()
    server.discord.fail_callbacks = [(404, {"code": 10062, "message": "Unknown interaction"})]
    await server.discord.send(
        server.discord.choose_event(ana.member, panel, "Something else", "Shift to Crinos")
    )
    await server.discord.until(lambda: "too late" in server.posts()[-1]["content"], seconds=5)
    assert await ana.sheet() == before


async def test_every_one_of_sixty_fighters_can_be_picked(gm, ana):
    board = await fight(gm, ana)
    await gm.ok("combat join", character="Dog", count=58, attack=2, damage=2, initiative=5)
    foes = {"Fomor", *(f"Dog {n}" for n in range(1, 59))}
    assert await every_label(gm, await gm.click(board, "Act"), "Who acts") == {"Mara", *foes}
    assert await every_label(ana, await ana.click(board, "Act"), "at whom") == foes

    panel = await gm.click(board, "Act")
    first = labels(panel, "Who acts")[5]
    panel = await gm.choose(panel, "Who acts", first, "More")
    second = labels(panel, "Who acts")[5]
    panel = await gm.choose(panel, "Who acts", first, second)
    volley = await gm.choose(panel, "at whom", "Mara")
    assert first != second and f"{first} ·" in volley.text and f"{second} ·" in volley.text

    panel = await ana.click(board, "Act")
    for _ in range(2):
        panel = await ana.choose(panel, "at whom", "More")
    last = labels(panel, "at whom")[-2]
    assert last in (await ana.choose(panel, "at whom", last)).text


async def test_every_one_of_thirty_powers_can_be_picked(gm, ana):
    board = await fight(gm, ana)
    for n in range(30):
        await gm.ok(
            "power add",
            character="Mara",
            name=f"Gift {n:02}",
            cost="1 willpower",
            effect="+1 strength",
        )
    offered = " ".join(await every_label(ana, await ana.click(board, "Act"), "Something else"))
    assert all(f"Gift {n:02}" in offered for n in range(30))

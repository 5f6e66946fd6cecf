import sys

import pytest
from playwright.sync_api import expect

from tests.support.browser import demo_page, running_demo

pytestmark = pytest.mark.browser
SEED = "5"  # On these dice Mara's own dodge fails and she is hurt, which makes a tall message.
STORY = ("Use her Gift", "A hunter attacks", "Mara dodges", "Undo the Gift")


@pytest.fixture
def url():
    with running_demo(sys.executable, "-m", "tests.support.seeded_demo", SEED) as address:
        yield address


@pytest.fixture
def demo(url):
    with demo_page(url, 390, 720) as page:
        yield page


def go_on(demo, label):
    """Press the tour's button, which must be on the screen and must then go."""
    expect(demo.button(label)).to_be_in_viewport(ratio=0.99)
    demo.press(label)
    expect(demo.button(label)).to_have_count(0)


@pytest.mark.parametrize("viewer, size", [("GM", (1280, 800)), ("Ben", (390, 720))])
def test_a_newcomer_sees_every_step(url, viewer, size):
    with demo_page(url, *size) as demo:
        demo.be(viewer)
        go_on(demo, "Use her Gift")
        gift = demo.showing("Mara · Gift used")
        assert "+2 damage on claws" in gift and "3/5" in gift
        go_on(demo, "A hunter attacks")
        demo.showing("Dodge (1 Rage)")
        go_on(demo, "Mara dodges")
        assert "2/5" in demo.showing("Mara · Dodge")
        dice = demo.messages.filter(has_text="Mara · Dodge").locator("img[src^='blob:']")
        expect(dice).to_have_count(7)
        go_on(demo, "Undo the Gift")
        assert "4/5 (+2)" in demo.showing("Took back")  # The Gift and the extra action are repaid.
        assert "Dodged" in demo.messages.filter(has_text="Mara · Dodge").first.inner_text()

        demo.pick("Heroes")
        demo.showing("Hrolf · ")
        games = ("5th edition", "Blue Mountain", "LARP", "Dragon Warriors")
        for stop in ("Odds", "Combat card", "Frenzy", *games):
            go_on(demo, stop)
            assert "That was" in demo.latest
        demo.showing("That is the whole tour")


def test_the_tour_explains_what_play_has_overtaken(demo):
    go_on(demo, STORY[0])
    demo.type("gm undo")
    demo.be("Ana")
    demo.type("tour")
    go_on(demo, STORY[1])
    demo.press("Dodge (your action)")
    demo.showing("Mara · Soak")
    for stop in STORY[2:]:
        go_on(demo, stop)
        demo.showing(f"skips {stop}")
    go_on(demo, "Odds")


def test_a_change_of_viewer_lands_on_the_latest_message(demo):
    demo.be("Ana")
    demo.type("sheet show")
    demo.be("Ben")
    for stop in STORY[:3]:
        go_on(demo, stop)
    for viewer in ("Ana", "GM", "Ben"):
        demo.be(viewer)
        expect(demo.button(STORY[3])).to_be_in_viewport(ratio=0.99)

    demo.page.locator("#channel-composer-input").fill("/roll 2d6")
    demo.page.keyboard.press("Enter")
    expect(demo.page.locator("#command-hint")).to_be_in_viewport()


def test_forms_menus_suggestions_and_files_work_on_a_phone(demo, tmp_path):
    demo.be("Ana")
    demo.press("Act")
    demo.pick("Razor Claws", menu="Something else")
    expect(demo.messages.filter(has_text="Mara · Gift used").first).to_be_visible()

    assert any("Razor Claws" in each for each in demo.suggestions("use", "name", "raz"))
    demo.type("sheet export")
    name, content = demo.download()
    assert b"Ash Runners" in content
    expect(demo.page.locator("#command-hint")).to_be_hidden()

    demo.type("sheet import")
    expect(demo.form.get_by_role("button", name="Submit")).to_be_in_viewport(ratio=0.99)
    demo.fill("Name: Rolf\nBreed: Homid   Auspice: Theurge   Tribe: Uktena\nStrength 3, Brawl 2")
    assert "Rolf" in demo.latest

    (file := tmp_path / name).write_bytes(content.replace(b"Mara", b"Sigrid"))
    assert "Sigrid" in demo.type("sheet import", file=file)

    demo.type("help")
    demo.messages.last.get_by_text("/shift", exact=True).click()
    expect(demo.page.locator("#channel-composer-input")).to_have_value("/shift")


def test_a_phone_keeps_send_in_reach_and_a_refusal_does_not_spoil_the_exit(demo):
    demo.suggestions("pool", "size", "strength + brawl + athletics")
    expect(demo.page.locator("#send-message")).to_be_in_viewport(ratio=0.99)
    assert "at most" in demo.type("gm state", character="Mara", set="Dazed", rounds=99999)
    for stop in STORY:
        go_on(demo, stop)
    demo.pick("Frenzy")
    assert "not needed" not in demo.messages.filter(has_text="Jax · Rage").last.inner_text()

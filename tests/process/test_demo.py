import sys
from pathlib import Path

import pytest

from tests.support.browser import demo_page, running_demo

pytestmark = pytest.mark.browser


def test_a_roll_a_button_and_an_override_in_the_browser():
    with (
        running_demo(Path(sys.executable).with_name("ragebot"), "demo") as url,
        demo_page(url) as demo,
    ):
        assert "Fox frenzy" in demo.press("Fox")
        demo.be("GM")
        assert "Thrall of the Wyrm" in demo.type(
            "rage", character="Ember", faces="9 9 9 9 9 9", trigger="taunt"
        )
        assert "Thrall of the Wyrm → In control" in demo.type("gm override", outcome="In control")

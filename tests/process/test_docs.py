"""The manual says what the product does."""

import re
import sys
from pathlib import Path

from tests.support import reference
from tests.support.server import Server

DOCS = Path(__file__).parents[2] / "docs"
WITH_A_SIXTH = """
import sys
from bot.rules import systems
systems.__path__.append("more")
from bot.cli import main
sys.exit(main(["run"]))
"""


async def test_the_command_reference_is_current():
    assert (DOCS / "commands.md").read_text() == await reference.page(), "run `make docs`"


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors_in(page):
    """Name each heading as GitHub does."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_and_picture_leads_somewhere():
    broken = []
    for page in [*DOCS.rglob("*.md"), DOCS.parent / "README.md", DOCS.parent / "CHANGELOG.md"]:
        for link in re.findall(r'(?:\]\(|<img [^>]*?src=")(?!http)([^)"]+)', prose_of(page)):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page.name}: {link}")
    assert not broken


async def test_the_architecture_pages_sixth_system_needs_only_its_own_package(discord):
    (code,) = re.findall(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text(), re.S)
    package = discord.folder / "more" / "saga"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "system.py").write_text(code)
    (discord.folder / "sixth.py").write_text(WITH_A_SIXTH)
    await discord.start_bot(sys.executable, "sixth.py")
    gm = Server(discord).gm

    await gm.ok("sheet new saga", name="Egil", fury=3)
    assert "/howl" in (await gm("help")).text and "Raging: 50.0%" in (await gm("odds")).text
    await gm.refused("Use /howl or /pool", "rage")
    await gm.ok("combat start")
    await gm.ok("combat join")
    assert "## Calm" in (await gm.ok("howl", faces="4")).text
    assert "Calm → Raging" in (await gm.ok("gm override", outcome="raging")).text
    assert "The rage passes" in (await gm.ok("round")).text
    await gm.ok("gm undo")
    sheet = await gm.sheet()
    assert (sheet["fury"], sheet["effects"][0]["timer"]) == (2, "raging")

    assert "## Done" in (await gm.ok("pool", difficulty=1, faces="2")).text
    await gm.refused("at most 5", "pool", difficulty=6)
    assert "Done: 83.3%" in (await gm("odds", difficulty=1)).text
    await gm.refused("take no size", "odds", size=3)

    await gm.new("apocalypse", "Ember")
    await gm.refused("has no /howl", "howl")
    await gm.refused("at least 2", "pool", size=3, difficulty=1)
    await gm.refused("size is missing", "pool")

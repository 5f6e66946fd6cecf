"""The packed project works when it is installed as a host would install it."""

import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.support import scenes
from tests.support.browser import running_demo

pytestmark = pytest.mark.packaging
ROOT = Path(__file__).parents[2]


def run(*command, check=True):
    return subprocess.run(command, check=check, capture_output=not check, text=True)


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT)
    return next(folder.glob("*.whl")).as_uri()


def git_url(folder):
    return f"git+file://localhost{ROOT}"  # Older versions of pip want a host.


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
        return page.read()


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_install_runs_and_draws_and_with_its_extra_has_the_demo(
    discord, source, tmp_path, monkeypatch
):
    url = source(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    run(sys.executable, "-m", "venv", "venv")
    python, ragebot = tmp_path / "venv/bin/python", tmp_path / "venv/bin/ragebot"
    install = (python, "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt")

    run(*install, f"ragebot @ {url}")
    await scenes.long_scar(discord, str(python))
    assert "needs its extra" in run(ragebot, "demo", check=False).stderr

    run(*install, f"ragebot[demo] @ {url}")
    with running_demo(ragebot, "demo") as address:
        assert b"SimCord" in fetch(address)

"""`make run` works in a fresh clone, and every setting reaches a container."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.host.settings import Settings
from tests.support.loopback import HOST_SETTINGS

ROOT = Path(__file__).parents[2]
OLD_PYTHON = '#!/bin/sh\n[ "$1" = -V ] && echo Python 3.9.2\n'


def script(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    file.chmod(0o755)


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    env = {k: v for k, v in os.environ.items() if k not in (*HOST_SETTINGS, "DISCORD_TOKEN")}
    return lambda *words: subprocess.run(
        ("make", *words), cwd=tmp_path, env=env, capture_output=True, text=True
    )


def test_an_old_python_is_named_and_leaves_no_environment(make, tmp_path):
    script(tmp_path / "old", OLD_PYTHON)
    made = make("run", "PYTHON=./old")
    assert made.returncode and "3.11 or later, and ./old is Python 3.9.2" in made.stdout
    assert not (tmp_path / ".venv").exists()


@pytest.mark.packaging
def test_an_old_pythons_environment_is_replaced(make, tmp_path):
    for name in ("python", "pip"):
        script(tmp_path / ".venv/bin" / name, OLD_PYTHON)
    assert make("venv", f"PYTHON={sys.executable}").returncode == 0
    assert (tmp_path / ".venv/pyvenv.cfg").exists()


@pytest.mark.parametrize(("token", "installs"), [("a.token", ["."]), ("", [".", ".[demo]"])])
def test_the_demo_is_installed_only_without_a_token(make, tmp_path, token, installs):
    for name in ("pip", "ragebot"):
        script(tmp_path / ".venv/bin" / name, f"#!/bin/sh\necho ran {name} $@\n")
    script(tmp_path / ".venv/bin/python", f'#!/bin/sh\nexec {sys.executable} "$@"\n')
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={token}\n")
    said = make("-s", "run", "INSTALL=.venv/bin/pip").stdout
    assert re.findall("ran pip --editable (.*)", said) == installs and "ran ragebot run" in said


def test_every_setting_is_in_the_manual_and_reaches_a_container():
    manual = (ROOT / "docs/hosting.md").read_text()
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in manual] == []
    assert all("env_file: .env" in file.read_text() for file in ROOT.glob("compose*.yaml"))


def test_every_shard_keeps_its_backups_on_the_named_volume():
    shared, services = (ROOT / "compose.postgres.yaml").read_text().split("\nservices:\n")
    shards = services.partition("  db:\n")[0]
    assert "- data:/data" in shared.partition("x-bot: &bot")[2]
    assert shards.count("<<: *bot") == 2 and "volumes:" not in shards

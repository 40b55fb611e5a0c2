"""Every example in the README and the manual runs, and prints what it shows."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from edgewise.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r'(?m)^(?:echo "(?P<stdin>.*)" \| )?edgewise (?P<arguments>.*)$')
TRANSCRIPT = re.compile(r"(?m)^\$ edgewise (.*)\n((?:(?!\$ |```).*\n)*)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def run(arguments, stdin=None):
    return CliRunner().invoke(main, shlex.split(arguments, comments=True), input=stdin)


@each_page
def test_python_examples(page):
    assert not doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed


@each_page
def test_commands_on_the_examples(page):
    text = page.read_text(encoding="utf-8")
    for command in COMMAND.finditer(text):
        if command["stdin"] or "examples/" in command["arguments"]:
            result = run(command["arguments"], command["stdin"])
            found_something = command["arguments"].startswith("check") and result.exit_code == 1
            assert result.exit_code == 0 or found_something, command[0]
    for arguments, shown in TRANSCRIPT.findall(text):
        assert run(arguments).stdout.strip() == shown.strip()


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

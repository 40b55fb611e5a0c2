"""Whole runs in processes of their own: nothing is lost, and nothing is left behind."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from edgewise.cli import main

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses signals and process groups")


def collection(size: int) -> bytes:
    records = (
        {"id": n, "directions": [f"Simmer it for {n} minutes.", "Chop the leeks.", "Serve it."]}
        for n in range(size)
    )
    lines = (json.dumps(record) if record["id"] != 70 else "{oops" for record in records)
    return "\n".join(lines).encode() + b"\n"


@contextmanager
def started(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options
    command = [sys.executable, "-m", "edgewise", *map(str, arguments)]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def invoked(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def living_in_session(leader: int) -> list[str]:
    states = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, _, session, *_ = stat.read_text().rpartition(")")[2].split()
            states += [state] if int(session) == leader and state != "Z" else []
    return states


@pytest.fixture
def recipes(tmp_path):
    path = tmp_path / "recipes.jsonl"
    path.write_bytes(collection(3000))
    return path


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "results" / "out.jsonl"
    path.parent.mkdir()
    path.write_text("earlier")
    return path


def test_two_jobs_write_what_one_does(recipes):
    one, two = (invoked("steps", recipes, "--format", "json", "--jobs", n) for n in (1, 2))
    assert len(one.stdout.splitlines()) == 3000
    assert (two.stdout, two.stderr, two.exit_code) == (one.stdout, one.stderr, 2)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_run_ended_while_writing_leaves_the_earlier_file_and_no_worker(earlier, ending):
    with started("steps", "--jobs", 2, "--format", "json", "-o", earlier) as process:
        process.stdin.write(collection(8000))
        process.stdin.flush()  # The input stays open, so the run cannot finish.
        wait_until(lambda: any(draft.stat().st_size for draft in earlier.parent.glob(".*.part")))
        # Ctrl-C reaches the whole group, and `kill` only the parent.
        (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
        assert process.wait(30) in (128 + ending, -ending)
        wait_until(lambda: not living_in_session(process.pid))
        assert b"Traceback" not in process.stderr.read()
    assert earlier.read_text() == "earlier"
    assert ending == signal.SIGKILL or list(earlier.parent.iterdir()) == [earlier]


@pytest.mark.parametrize("arguments", [["--strict"], ["--steps-field", "absent"]])
def test_a_run_that_fails_leaves_the_earlier_file(recipes, earlier, arguments):
    assert invoked("steps", recipes, "-o", earlier, *arguments).exit_code == 2
    assert earlier.read_text() == "earlier"


def test_an_input_is_never_overwritten_under_any_name(recipes):
    link = recipes.with_name("link")
    link.symlink_to(recipes)
    for source, output in [(recipes, recipes), (recipes, link), (recipes.parent, recipes)]:
        result = invoked("steps", source, "-o", output)
        assert (result.exit_code, "also an input" in result.stderr) == (2, True)
    with recipes.open() as stdin, started("steps", "-o", recipes, stdin=stdin) as process:
        assert process.wait(60) == 2
    assert recipes.read_bytes() == collection(3000)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full, started("steps", stdout=full) as process:
        _, said = process.communicate(b"Stir.", 60)
    assert said == b"error: standard output: cannot write: No space left on device\n"
    assert process.returncode == 2


def test_a_closed_pipe_is_silent(recipes):
    recipes.write_bytes(collection(60) * 100)
    with started("steps", recipes, "--jobs", 2) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(60) == 128 + signal.SIGPIPE


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    ) as local:
        yield local


@pytest.mark.parametrize(
    ("command", "output_format"),
    [("events", "json"), ("parse", "conllu"), ("order", "html"), ("check", "json")],
)
def test_a_cluster_writes_what_one_process_does(cluster, command, output_format):
    arguments, stdin = (command, "--format", output_format), collection(72)
    alone = invoked(*arguments, "--jobs", 1, input=stdin)
    spread = invoked(*arguments, "--scheduler", cluster.scheduler_address, input=stdin)
    assert "71 minutes" in alone.stdout
    assert (spread.stdout, spread.exit_code) == (alone.stdout, 2)


def test_a_cluster_that_loses_a_worker_midway_writes_the_same(recipes, cluster):
    arguments = ("steps", recipes, "--format", "json")
    expected = invoked(*arguments, "--jobs", 1).stdout_bytes
    with started(*arguments, "--scheduler", cluster.scheduler_address) as process:
        # Until more is read, the full pipe holds the run in its middle.
        beginning = process.stdout.read(len(expected) // 4)
        victim = cluster.workers[0]
        victim.status = type(victim.status).closing  # Or its nanny would start it again.
        os.kill(victim.pid, signal.SIGKILL)
        assert process.poll() is None
        assert beginning + process.stdout.read() == expected
    wait_until(lambda: len(cluster.scheduler.workers) == 1)
    victim.status = type(victim.status).running


def test_a_scheduler_that_does_not_answer_gets_one_line(recipes, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("edgewise.core.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = invoked("steps", recipes, "--scheduler", address)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"error: {address}: cannot reach a Dask scheduler")

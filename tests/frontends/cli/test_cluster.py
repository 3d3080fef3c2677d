"""A real Dask scheduler and workers, which these tests start on loopback."""

import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import psutil
import pytest

from tests.support.commands import (
    ENDLESS,
    MULTIPLE,
    PATIENCE,
    UNIQUE,
    finish,
    lines_of,
    save,
    wait_until,
)

distributed = pytest.importorskip("distributed")


ANY_LOCAL_PORT = "127.0.0.1:0"


class Cluster:
    def __init__(self, stack):
        self._stack = stack
        self._local = stack.enter_context(
            distributed.LocalCluster(
                n_workers=0,
                processes=False,
                protocol="tcp",
                host="127.0.0.1",
                dashboard_address=ANY_LOCAL_PORT,
                scheduler_kwargs={"dashboard": False},
            )
        )
        self.address = self._local.scheduler_address
        self.scheduler = self._local.scheduler

    def add_worker(self, name):
        options = f"--name {name} --host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard"
        options += f" --dashboard-address {ANY_LOCAL_PORT}"
        command = [sys.executable, "-m", "dask", "worker", self.address, *options.split()]
        process = self._stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        self._stack.callback(process.kill)
        return process

    def busy_workers(self):
        return [
            worker.name for worker in list(self.scheduler.workers.values()) if worker.processing
        ]

    def close(self):
        self._local.close()


@pytest.fixture
def cluster():
    with ExitStack() as stack:
        yield Cluster(stack)


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(cluster, run, start):
    on_cluster = f"--format jsonl --scheduler {cluster.address}"
    records = [{**(UNIQUE, MULTIPLE)[n % 2], "id": str(n)} for n in range(300)]
    process = start(f"solve - --count --timeout 3 {on_cluster}")
    assert "has no workers; waiting" in process.stderr.readline()
    workers = {name: cluster.add_worker(name) for name in ("left", "right")}
    wait_until(lambda: len(cluster.scheduler.workers) == 2)

    process.stdin.write(lines_of(*records[:100]))
    process.stdin.flush()
    answers = [json.loads(process.stdout.readline()) for _ in range(100)]
    process.stdin.write(lines_of(ENDLESS))
    process.stdin.flush()
    workers[wait_until(cluster.busy_workers)[0]].kill()
    out, _ = process.communicate(lines_of(*records[100:]), PATIENCE)
    answers += map(json.loads, out.splitlines())
    assert answers.pop(100)["status"] == "multiple"
    assert answers == run("solve --count --format jsonl", save(*records)).records
    wait_until(lambda: len(cluster.scheduler.workers) == 1)

    # Ctrl-C must free the last worker, or the commands after it would never get their turn.
    process = start(f"solve {save(UNIQUE, ENDLESS)} --count --timeout inf {on_cluster}")
    process.stdout.readline()
    wait_until(cluster.busy_workers)
    process.send_signal(signal.SIGINT)
    assert finish(process).status == 130

    source = save(UNIQUE, "{bad}", MULTIPLE)
    for command in (
        f"solve {source}",
        f"explain {source}",
        "generate --size 6 --count 20 --seed 1",
    ):
        assert run(f"{command} {on_cluster}")[:2] == run(f"{command} --format jsonl")[:2]


def test_losing_the_scheduler_is_one_message(cluster, start):
    process = start(f"solve {save(UNIQUE)} --scheduler {cluster.address}")
    assert "has no workers" in process.stderr.readline()
    wait_until(lambda: cluster.scheduler.tasks)
    cluster.close()
    outcome = finish(process)
    assert outcome.status == 1
    assert outcome.err.splitlines() == [
        f"lamplighter: lost the connection to the Dask scheduler at {cluster.address}"
    ]


def pretend_to_be_old(scheduler, package="distributed"):
    def versions(packages=None):
        found = scheduler.versions(packages)
        return {**found, "packages": {**found["packages"], package: "2021.1.0"}}

    scheduler.handlers["versions"] = versions
    return f"{package} is {version(package)} here but 2021.1.0 on the scheduler\n"


def test_a_scheduler_too_old_to_talk_to_is_named_with_its_version(cluster, run):
    difference = pretend_to_be_old(cluster.scheduler)
    cluster.scheduler.handlers["identity"] = lambda *, other: {}  # its arguments have changed
    outcome = run(f"solve {save(UNIQUE)} --scheduler {cluster.address}")
    assert outcome.status == 1
    assert outcome.err.endswith(f"needs the same versions: {difference}")


def test_another_release_of_lamplighter_is_refused(cluster, run):
    difference = pretend_to_be_old(cluster.scheduler, "lamplighter")
    outcome = run(f"solve {save(UNIQUE)} --scheduler {cluster.address}")
    assert outcome[:2] == (1, "")
    assert outcome.err.endswith(f"needs the same versions: {difference}")


def test_the_worker_of_the_manual_listens_on_loopback_only(cluster):
    docs = Path(__file__).parents[3] / "docs"
    manual = "".join(page.read_text(encoding="utf-8") for page in docs.rglob("*.md"))
    (options,) = re.findall(r"^dask worker \S+ (.*) &$", manual, re.MULTILINE)
    assert "--dashboard-address 127.0.0.1:" in options  # before anything is started with them
    options = re.sub(r"--nworkers \d+", "--nworkers 1", options).split()
    command = [sys.executable, "-m", "dask", "worker", cluster.address, *options]
    nanny = psutil.Popen(command, stderr=subprocess.DEVNULL)
    try:
        wait_until(lambda: cluster.scheduler.workers)
        sockets = [s for each in (nanny, *nanny.children()) for s in each.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
    finally:
        for process in (*nanny.children(), nanny):
            process.kill()
        nanny.wait()


def test_other_versions_that_may_work_get_a_warning(cluster, start):
    difference = pretend_to_be_old(cluster.scheduler)
    process = start(f"solve {save(UNIQUE)} --scheduler {cluster.address}")
    assert process.stderr.readline().endswith(f"it may fail: {difference}")


def test_a_scheduler_that_does_not_answer_is_one_message(run, monkeypatch):
    monkeypatch.setattr("lamplighter.frontends.cli.runner.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        outcome = run(f"solve {save(UNIQUE)} --scheduler {address}")
    assert outcome.status == 1
    assert outcome.err.startswith(f"lamplighter: cannot reach a Dask scheduler at {address}")


@pytest.mark.parametrize("address", ["nonsense", "bad://x:1", "tcp://x:port", ""])
def test_a_malformed_address_is_a_wrong_call(run, address):
    outcome = run(f"solve {save(UNIQUE)} --scheduler", address)
    assert outcome.status == 2
    assert "tcp://HOST:PORT" in outcome.err


def test_without_dask_the_message_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "lamplighter.frontends.cli.runner.cluster", raising=False)
    outcome = run(f"solve {save(UNIQUE)} --scheduler unused")
    assert outcome.status == 2
    assert 'pip install ".[cluster]"' in outcome.err

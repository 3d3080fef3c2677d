"""Pipes, signals and worker processes, as a shell would meet them."""

import json
import os
import random
import signal
import sys
import threading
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
from tests.support.random_boards import random_record

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and devices")
either_way = pytest.mark.parametrize("jobs", [1, 2])


def workers_of(process, count):
    parent = psutil.Process(process.pid)
    return wait_until(lambda: len(found := parent.children()) == count and found)


def next_line(process):
    watchdog = threading.Timer(PATIENCE, process.kill)
    watchdog.start()
    try:
        return process.stdout.readline()
    finally:
        watchdog.cancel()


def is_gone(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_order_and_results_do_not_depend_on_jobs(run):
    rng = random.Random(2)
    source = save(*[*(random_record(rng, 7) for _ in range(300)), "{bad}"] * 15)
    alone = run("solve --format csv", source)
    assert len(alone.out.splitlines()) == 1 + 301 * 15
    assert run("solve --format csv --jobs 3", source)[:2] == alone[:2]


@either_way
@pytest.mark.parametrize("source", ["-", pytest.param("/dev/stdin", marks=posix)])
def test_a_slow_pipe_gets_each_answer_at_once(start, source, jobs):
    # With the periodic flush put off, an answer that waited for it would not come.
    never = "import lamplighter.frontends.cli.output.writer as o; o.FLUSH_SECONDS = 3600;"
    process = start(f"solve {source} --format jsonl --jobs {jobs}", prelude=never)
    for record in (UNIQUE, MULTIPLE, UNIQUE):
        process.stdin.write(lines_of(record))
        process.stdin.flush()
        assert json.loads(next_line(process))["id"] == record["id"]
    assert finish(process)[:2] == (0, "")


@either_way
def test_a_closed_pipe_is_silent(start, jobs):
    process = start(f"solve {save(*[UNIQUE] * 5000)} --jobs {jobs}")
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(PATIENCE), process.stderr.read()) == (141, "")


@pytest.mark.parametrize("command", ["list", "print classic-easy-1 --format png -o -"])
def test_a_pipe_that_was_never_read_is_silent(start, command):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(command, stdout=writing)
    os.close(writing)
    assert finish(process)[::2] == (141, "")


@either_way
def test_ctrl_c_is_noticed_when_it_comes_on_another_thread_as_on_windows(start, jobs):
    press = (
        "import os, signal, threading as t;"
        "t.Thread(target=lambda: (os.read(0, 1), signal.raise_signal(2)), daemon=True).start();"
    )
    source = save(UNIQUE, ENDLESS)
    process = start(f"solve {source} --count --timeout inf --format jsonl -j {jobs}", prelude=press)
    assert json.loads(next_line(process))["count"] == 1
    process.stdin.close()
    assert process.wait(PATIENCE) == 130
    assert process.stderr.read().startswith("lamplighter: interrupted after 1 puzzle")


@posix
@either_way
def test_ctrl_c_stops_a_search_while_the_input_is_still_open(start, jobs):
    process = start(f"solve - --count --timeout inf --format jsonl -j {jobs}", process_group=0)
    process.stdin.write(lines_of(UNIQUE, ENDLESS))
    process.stdin.flush()
    assert json.loads(process.stdout.readline())["count"] == 1
    workers = psutil.Process(process.pid).children()
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(PATIENCE) == 130
    assert not any(worker.is_running() for worker in workers)
    (message,) = process.stderr.readlines()
    assert message.startswith("lamplighter: interrupted after 1 puzzle")


@posix
def test_ctrl_c_leaves_whole_lines_for_a_reader_that_has_stalled(start):
    process = start(f"solve {save(*[UNIQUE] * 10000)} --format jsonl")
    first = process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) == 130
    assert set(process.stdout.readlines()) <= {first}


@posix
def test_an_endless_list_streams_and_ends_as_valid_json(start):
    # After Ctrl-C a pipe's reader gets only a moment, which a busy machine may not give it.
    with (path := Path("out")).open("w") as out:
        process = start(f"solve {save(ENDLESS)} --all --timeout inf --format jsonl", stdout=out)
    wait_until(lambda: path.stat().st_size > 60_000)
    process.send_signal(signal.SIGINT)
    assert finish(process).status == 130
    record = json.loads(path.read_text())
    assert len(record["solutions"]) >= 50
    assert (record["status"], record["exhaustive"]) == ("multiple", False)


def test_no_worker_outlives_a_command_that_is_killed(start):
    process = start(f"solve {save(UNIQUE, ENDLESS, ENDLESS)} --count --timeout inf --jobs 2")
    process.stdout.readline()
    workers = workers_of(process, 2)
    process.kill()
    assert wait_until(lambda: all(map(is_gone, workers)))


def test_a_killed_worker_loses_nothing(start):
    records = [{**UNIQUE, "id": str(number)} for number in range(600)]
    process = start("solve - --format jsonl --jobs 2")
    process.stdin.write(lines_of(*records[:100]))
    process.stdin.flush()
    answers = [json.loads(process.stdout.readline()) for _ in range(100)]
    for worker in psutil.Process(process.pid).children():
        worker.kill()
    out, err = process.communicate(lines_of(*records[100:]), PATIENCE)
    answers += map(json.loads, out.splitlines())
    assert [(a["id"], a["status"]) for a in answers] == [(r["id"], "unique") for r in records]
    assert "a worker died" in err
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="psutil mistakes processes under Wine")
def test_a_puzzle_whose_workers_keep_dying_is_reported(start):
    process = start("solve - --count --timeout inf --format jsonl --jobs 2")
    process.stdin.write(lines_of(ENDLESS))
    process.stdin.flush()
    for _ in range(2):
        (worker,) = workers_of(process, 1)
        # A worker opens its second thread when it is about to report for work.
        wait_until(lambda worker=worker: worker.num_threads() > 1)
        busy = worker.cpu_times().user + 0.05
        wait_until(lambda worker=worker, busy=busy: worker.cpu_times().user > busy)
        worker.kill()
        wait_until(lambda worker=worker: not worker.is_running())
    process.stdin.write(lines_of(UNIQUE))
    outcome = finish(process)
    assert outcome.status == 1
    assert outcome.field("id") == ["endless", "one"]
    assert outcome.field("status") == ["error", "unique"]
    assert "line 1: its worker died" in outcome.records[0]["error"]

"""Each stage of making and using a data set: python -m benchmarks.data_set [COUNT]

The puzzles are medium classic 10x10s. A command's time is the CPU time of its whole process,
and its memory is the most that was seen. The agents have easy puzzles unless they say otherwise.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import gymnasium
import numpy as np
import psutil

import lamplighter

ID = "lamplighter.gym:Akari-v0"
BOARDS = 256
SOLVED_IN = 18  # the bulbs of an average 10x10, and so the steps of a perfect agent
REASONING = "The 2 at (3, 4) has two free cells, so both hold bulbs. That lights row 3.\n" * 25


def report(stage, count, seconds, memory=""):
    print(f"{stage:<52} {count / seconds:>10,.0f} a second {memory}", flush=True)


def command(stage, count, arguments):
    before, most = os.times(), 0
    call = [sys.executable, "-m", "lamplighter", *arguments.split(), "-q"]
    process = psutil.Popen(call, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.02)
    if process.returncode > ("verify" in arguments):
        raise subprocess.CalledProcessError(process.returncode, arguments)
    after = os.times()
    report(stage, count, sum(after[2:4]) - sum(before[2:4]), f"{most / 1e6:5.0f} MB")


def write_answers():
    """Two thousand characters of reasoning and an attempt, then an answer. Half lack a bulb."""
    rng = random.Random(0)
    with Path("answers.jsonl").open("w") as file:
        for game in lamplighter.load("split.jsonl"):
            right = "\n".join(game.solve().solution).replace("*", "L")
            wrong = right.replace("L", ".", 1)
            answer = f"{REASONING}```\n{wrong}\n```\nAgain.\n```\n{rng.choice((right, wrong))}\n```"
            print(json.dumps(game.to_dict() | {"answer": answer}), file=file)


def agent(stage, steps, **keywords):
    """A masked random agent. Only the environment is timed, with every reset after the first."""
    envs, rng = gymnasium.make_vec(ID, BOARDS, **keywords), np.random.default_rng(0)
    (_, info), seconds = envs.reset(seed=0), 0.0
    for _ in range(steps // BOARDS):
        actions = (rng.random((BOARDS, 100)) * info["action_mask"]).argmax(axis=1)
        start = time.process_time()
        info = envs.step(actions)[4]
        seconds += time.process_time() - start
    report(f"Steps: {stage}", steps // BOARDS * BOARDS, seconds)


def main(count):
    make = f"generate --size 10x10 --difficulty medium --count {count} --seed 1 -o made.jsonl"
    command("Generate", count, make)
    split = "convert made.jsonl --distinct --split train=90,test=10 -o split.jsonl"
    command("Drop duplicates and split", count, split)
    explain = "explain split.jsonl --keep-record --no-lit-steps -o data.parquet"
    command("Add solution, grade and steps, to Parquet", count, explain)
    command("Read that Parquet, to JSON Lines", count, "convert data.parquet -o data.jsonl")
    command("Pictures at 32 px", count, "print split.jsonl -o pictures/{id}.png")
    write_answers()
    command("Score free text", count, "verify answers.jsonl -o scores.csv")

    steps, short = min(100 * count, 1_000_000), {"max_steps": SOLVED_IN}
    agent("episodes of 200", steps)
    agent(f"episodes of {SOLVED_IN}", steps, **short)
    agent("the same, from a source", steps, source="split.jsonl", **short)
    agent("the same, easy Akagram", steps, variant="akagram", **short)
    agent("the same, easy Regional", steps, variant="regional", **short)
    agent("the same, hard Regional", steps // 10, variant="regional", difficulty="hard", **short)
    agent("the same, a new puzzle for each", steps // 20, plays=1, **short)
    agent("the same, judging moves", steps // 10, judge_moves=True, **short)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main(int(sys.argv[1]) if sys.argv[1:] else 50_000)

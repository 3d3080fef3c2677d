"""How well pictures are read, and how fast.

python -m benchmarks.pictures [SET...] [--count 100] [--keep FOLDER] [--fonts FOLDER]

real     the pictures of ../shared/pictures, or of a folder like it named by --real
window   our window, in each variant and theme, half played
sgt      sgt-lightup, light and dark, half played; run this under xvfb-run
printed  our printed boards, warped, blurred, shaded and compressed
styles   random styles, with clutter, scaling and JPEG, in the fonts of --fonts
sheets   several printed boards on a page, at all gaps and of unlike sizes
books    our books with their solutions, as PDF; books100 and books300, as pages at that dpi
speed    a screenshot and a 12-megapixel photograph, through the command line and the window

--keep saves the drawn pictures, and uses them again on the next run.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pygame

from lamplighter.engine import Game
from lamplighter.puzzles.picture.result import PictureError
from tests.support import pictures
from tests.support.window import Window

REAL = Path(__file__).resolve().parents[2] / "shared" / "pictures"
DRAWN = {
    "window": pictures.of_window,
    "sgt": pictures.of_sgt_lightup,
    "printed": pictures.of_paper,
    "styles": pictures.of_styles,
    "sheets": pictures.of_sheets,
    "books": pictures.of_books,
    "books100": partial(pictures.of_books, dpi=100),
    "books300": partial(pictures.of_books, dpi=300),
}
# The command, which then reports its own peak: a child's ru_maxrss would count its parent's too.
MEASURED = """
import re, sys, time
from lamplighter.frontends.cli.main import main
main(sys.argv[1:])
print(time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def measure(title, cases, *, with_crosses=True):
    """Print how a set of (name, bytes, records) is read, and each board that is not exact."""
    tally, cells, seconds = Counter(), Counter(), []
    for name, data, records in cases:
        start = time.process_time()
        outcomes = pictures.outcomes(data)
        seconds.append(time.process_time() - start)
        tally["boards"] += len(records)
        if len(outcomes) != len(records):
            tally["miscounted"] += len(records)
            print(f"    {name}: {len(outcomes)} boards, not {len(records)}", file=sys.stderr)
            continue
        for number, (outcome, record) in enumerate(zip(outcomes, records, strict=True), 1):
            grade = _grade(outcome, Game.from_dict(record), with_crosses)
            tally[grade] += 1
            if grade.startswith("wrong"):
                wrong = _wrong_cells(outcome.record, record, with_crosses)
                cells.update(wrong=len(wrong), doubted=len(wrong & set(outcome.doubts)))
            if grade != "exact":
                note = getattr(outcome, "problem", outcome)
                print(f"    {name}, board {number}: {grade}: {note}", file=sys.stderr)
    counts = ", ".join(f"{count} {grade}" for grade, count in tally.most_common())
    if cells["wrong"]:
        counts += f"; {cells['doubted']} of {cells['wrong']} wrong cells doubted"
    median, most = statistics.median(seconds), max(seconds)
    print(f"{title}: {counts}. CPU a file: median {median:.2f} s, most {most:.2f} s", flush=True)


def _grade(outcome, truth, with_crosses):
    if isinstance(outcome, PictureError):
        return "refused"
    read = Game.from_dict(outcome.record)
    has_marks = read.marks == truth.marks if with_crosses else _bulbs(read) == _bulbs(truth)
    if pictures.same_rules(read, truth) and has_marks:
        return "exact with doubts" if outcome.doubts else "exact"
    what = "wrong marks" if pictures.same_rules(read, truth) else "wrong"
    return f"{what} with doubts" if outcome.doubts else f"{what} in silence"


def _wrong_cells(read, truth, with_crosses):
    """The cells that differ, on a board whose size is right."""
    first, second = (np.array([*map(list, x.get("marks", x["grid"]))]) for x in (read, truth))
    if not with_crosses:
        first[first == "x"] = second[second == "x"] = "."
    return {*map(tuple, np.argwhere(first != second))} if first.shape == second.shape else set()


def _bulbs(game):
    return {index for index, sign in enumerate("".join(game.marks)) if sign == "*"}


def real(folder):
    if not folder.is_dir():
        print(f"real: skipped, since there is no {folder}")
        return
    records = [
        record | {"file": listing.with_name(record["file"])}
        for listing in sorted(folder.rglob("expected.jsonl"))
        for record in map(json.loads, listing.read_text().splitlines())
    ]
    for title, is_ordinary in (("real, ordinary", True), ("real, others", False)):
        chosen = [record for record in records if record["ordinary"] == is_ordinary]
        cases = ((x["file"].name, x["file"].read_bytes(), x.get("boards", [x])) for x in chosen)
        measure(title, cases, with_crosses=False)  # they are not labelled


def drawn(name, count, folder, fonts):
    paths = [folder / f"{name}-{number}.picture" for number in range(count)]
    if not all(path.exists() for path in paths):
        if name == "sgt" and not pictures.can_run_sgt_lightup():
            print("sgt: skipped, since it needs sgt-lightup, xdotool and a display")
            return
        rng = random.Random(f"benchmark {name}")
        source = DRAWN[name](rng, fonts) if name == "styles" else DRAWN[name](rng)
        for path, (data, games) in zip(paths, islice(source, count), strict=True):
            games = games if isinstance(games, list) else [games]
            path.write_bytes(data)
            path.with_suffix(".json").write_text(json.dumps([game.to_dict() for game in games]))
        source.close()
    records = (json.loads(path.with_suffix(".json").read_text()) for path in paths)
    measure(name, ((x.stem, x.read_bytes(), y) for x, y in zip(paths, records, strict=True)))


def speed(folder):
    rng = random.Random("benchmark speed")
    screenshot, photograph = folder / "screenshot.png", folder / "photograph.jpg"
    windows = pictures.of_window(rng, sizes=[(1920, 1080)])
    screenshot.write_bytes(next(windows)[0])
    windows.close()
    photograph.write_bytes(next(pictures.of_paper(rng, size=(4000, 3000)))[0])
    for path in (screenshot, photograph):
        command = [sys.executable, "-P", "-c", MEASURED, "solve", "--format", "jsonl", str(path)]
        start = time.perf_counter()
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        elapsed = time.perf_counter() - start
        answer, (seconds, peak) = output.splitlines()[0], output.split()[-2:]
        print(
            f"solve {path.name}: {json.loads(answer)['status']}, {float(seconds):.2f} s of CPU,"
            f" {elapsed:.2f} s elapsed, {int(peak) / 1024:.0f} MB"
        )
    with Window() as window:
        gaps, last = [], time.process_time()
        window.post(pygame.DROPFILE, file=str(photograph))
        window.post(pygame.DROPCOMPLETE)
        while window.app.threads.is_busy:
            gaps.append(time.process_time() - last)
            last = time.process_time()
            window.app.threads.has_answers.wait(0.005)
            window.wait(0.005)
        print(f"drop: at most {1000 * max(gaps):.0f} ms of CPU between two frames")


def main():
    sets = ["real", *DRAWN, "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("sets", nargs="*", metavar="SET", default=sets)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--real", type=Path, default=REAL, metavar="FOLDER")
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--fonts", type=Path, help="(default: the bundled ones)")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.sets:
            if name == "real":
                real(arguments.real)
            elif name == "speed":
                speed(folder)
            else:
                drawn(name, arguments.count, folder, arguments.fonts)


if __name__ == "__main__":
    main()

"""Whichever call to the disk fails, finished work is in a file that the message names."""

import pytest

STEPS = {"open64", "write", "fsync", "close", "rename"}
PUZZLE = "classic-easy-1"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f"solve {PUZZLE} --format csv -o", "out"),
        (f"solve {PUZZLE} --all -o", "out"),
        (f"explain {PUZZLE} -o", "out"),
        (f"convert {PUZZLE} --to dimacs -o", "out"),
        ("generate --size 5 --seed 1 -o", "out"),
        (f"bench {PUZZLE} --repeat 1 --format jsonl -o", "out"),
        (f"print {PUZZLE} --cell-size 8 -o", "out.png"),
    ],
)
def test_a_failure_at_any_step_of_a_command_loses_nothing(on_failing_disk, command, name):
    assert set(on_failing_disk("output_runs", "fail_each_step", command, name).split()) >= STEPS


def test_the_editor_saves_all_or_says_that_it_saved_nothing(on_failing_disk):
    assert set(on_failing_disk("output_runs", "save_in_the_editor").split()) >= STEPS

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
LIBRARY, VERSION = platform.libc_ver()

pytestmark = pytest.mark.skipif(
    LIBRARY != "glibc" or tuple(map(int, VERSION.split(".")[:2])) < (2, 34),
    reason="looks into the allocator of glibc 2.34 or later",
)


def run(module, *arguments, **variables):
    done = subprocess.run(
        [sys.executable, "-m", f"tests.release.{module}", *arguments],
        cwd=HERE.parents[1],
        env={**os.environ, **variables},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_solving_leaks_nothing():
    no_cache = "glibc.malloc.tcache_count=0"  # freed memory in that cache counts as in use
    assert run("leaks", "--solves", "25000", GLIBC_TUNABLES=no_cache).startswith("25,000 solves")


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_every_failed_allocation_is_a_memory_error_and_leaks_nothing(tmp_path):
    library = tmp_path / "failing_malloc.so"
    source = HERE / "failing_malloc.c"
    subprocess.run(["cc", "-O1", "-shared", "-fPIC", "-o", library, source], check=True)
    report = run(
        "starve",
        PYTHONMALLOC="pymalloc",  # or Python's own calls to malloc can look like the core's
        LD_PRELOAD=f"{library} {os.environ.get('LD_PRELOAD', '')}",
        ASAN_OPTIONS=f"{os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0",
    )
    errors = dict(line.split() for line in report.splitlines())
    assert errors
    assert "0" not in errors.values(), "a workload never met a failure"

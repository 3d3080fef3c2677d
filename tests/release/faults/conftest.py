import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent


@pytest.fixture(scope="session")
def failing_disk(tmp_path_factory):
    if platform.libc_ver()[0] != "glibc" or not shutil.which("cc"):
        pytest.skip("needs glibc and a C compiler")
    library = tmp_path_factory.mktemp("library") / "failing_disk.so"
    source = HERE / "failing_disk.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def on_failing_disk(failing_disk, tmp_path):
    """Call a function of this folder in a process whose disk can fail. Returns what it prints.

    The function is given an empty folder, and then the arguments.
    """

    def call(module, function, *arguments):
        code = (
            f"from pathlib import Path; from tests.release.faults.{module} import {function}\n"
            f"{function}(Path({str(tmp_path.resolve())!r}), *{arguments!r})"
        )
        variables = {
            "LD_PRELOAD": f"{failing_disk} {os.environ.get('LD_PRELOAD', '')}",
            "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0",
        }
        done = subprocess.run(
            [sys.executable, "-c", code],
            cwd=HERE.parents[2],
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-200:] + done.stderr
        return done.stdout

    return call

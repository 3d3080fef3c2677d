"""A shell command that can be killed with all that it starts."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

# Python then answers line by line on every platform, and few programs colour their answers.
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "NO_COLOR": "1"}
_NEW_GROUP_SUSPENDED = 0x200 | 0x4  # CREATE_NEW_PROCESS_GROUP and CREATE_SUSPENDED


class ProcessTree(subprocess.Popen[bytes]):
    """The command's shell, with pipes to its standard input and error."""

    def __init__(self, command: str, stdout: int) -> None:
        super().__init__(
            command,
            shell=True,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
            creationflags=_NEW_GROUP_SUSPENDED if sys.platform == "win32" else 0,
        )
        if sys.platform == "win32":
            from lamplighter.frontends.cli.commands.race.windows_job import Job

            try:
                self._job = Job(self.pid)
            except BaseException:
                self.kill()
                raise
        assert self.stderr
        self._error_pipe = Path(f"pipe:[{os.fstat(self.stderr.fileno()).st_ino}]")

    def kill_all(self) -> None:
        """End the shell and its descendants, and wait for it."""
        if sys.platform == "win32":
            self._job.end()
        else:
            groups = {self.pid}
            try:
                groups |= self._groups() - {os.getpgrp()}
            finally:  # also on a second Ctrl-C
                for group in groups:
                    with suppress(OSError):
                        os.killpg(group, signal.SIGKILL)
        self.kill()
        self.wait()

    def _groups(self) -> set[int]:
        """The process groups of all its descendants, where /proc tells them.

        Wrappers such as `timeout` and `setsid` move a solver out of the group that it started in.
        One that has also lost its parent is still known by the standard error that it inherited.
        """
        children: dict[int, list[int]] = {}
        group_of: dict[int, int] = {}
        waiting = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, ValueError):
                after_name = (folder / "stat").read_bytes().rpartition(b")")[2]
                parent, group, session = map(int, after_name.split()[1:4])
                pid = int(folder.name)
                group_of[pid] = group
                children.setdefault(parent, []).append(pid)
                if session == self.pid or (folder / "fd/2").readlink() == self._error_pipe:
                    waiting.append(pid)
        groups = set()
        while waiting:
            pid = waiting.pop()
            groups.add(group_of[pid])
            waiting += children.pop(pid, ())
        return groups


def describe_exit(status: int) -> str:
    """How a process ended, as the rest of a sentence that starts with "it"."""
    # A shell passes on a signal as 128 and its number.
    with suppress(ValueError):
        return f"was ended by {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exited with status {status}"

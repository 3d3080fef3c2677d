"""The `lamplighter-game` command: `lamplighter play`, for which Windows opens no console."""

import ctypes
import io
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout

from lamplighter.frontends.cli import main as command_line

_ERROR_ICON, _INFORMATION_ICON = 0x10, 0x40


def main() -> int:
    """Play. With nowhere to print, what stopped the game is shown in a message box."""
    if sys.stderr is not None:
        return command_line.main(first=["play"])
    with redirect_stderr(io.StringIO()) as errors, redirect_stdout(io.StringIO()) as output:
        try:
            status = command_line.main(first=["play"])
        except SystemExit as stop:  # --help, or a wrong option
            status = int(stop.code or 0)
        except Exception:
            traceback.print_exc()
            status = 1
    text = (errors if status else output).getvalue().removeprefix("lamplighter: ").strip()
    if text and sys.platform == "win32":
        icon = _ERROR_ICON if status else _INFORMATION_ICON
        ctypes.windll.user32.MessageBoxW(None, text, "Lamplighter", icon)
    return status

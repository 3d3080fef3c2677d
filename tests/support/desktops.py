"""A real desktop, worked from outside the game's process as a person and other programs would.

Keys are named as xdotool names them. Pixels are counted within the game's window.
"""

import ctypes
import os
import struct
import subprocess
import sys
from contextlib import contextmanager

from tests.support.commands import PATIENCE, wait_until


class X11:
    """An X server with no window manager."""

    def __init__(self, display):
        self.variables = {"DISPLAY": display}

    def run(self, *words, **options):
        environment = os.environ | self.variables
        command = list(map(str, words))
        return subprocess.run(command, env=environment, check=True, timeout=PATIENCE, **options)

    def _ask(self, *words):
        return self.run(*words, capture_output=True).stdout.decode()

    def find_window(self):
        search = "search", "--sync", "--onlyvisible", "--class", "Lamplighter"
        self._window = self._ask("xdotool", *search).strip()
        self.run("xdotool", "windowfocus", "--sync", self._window)

    def click(self, pixel):
        self.run("xdotool", "mousemove", "--window", self._window, *pixel, "click", 1)

    def key(self, name):
        self.run("xdotool", "key", name)

    def size(self):
        lines = self._ask("xdotool", "getwindowgeometry", "--shell", self._window).split()
        facts = dict(line.split("=") for line in lines)
        return int(facts["WIDTH"]), int(facts["HEIGHT"])

    def resize(self, size):
        self.run("xdotool", "windowsize", "--sync", self._window, *size)

    def copy(self, text):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.run("xclip", "-selection", "clipboard", input=text.encode(), **quiet)
        wait_until(lambda: self.paste() == text)

    def copy_picture(self, path):
        self._offer(f"image/{path.suffix[1:]}", path.read_bytes())

    def copy_files(self, *paths):
        self._offer("text/uri-list", "".join(f"{path.as_uri()}\r\n" for path in paths).encode())

    def _offer(self, kind, content):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.run("xclip", "-selection", "clipboard", "-target", kind, input=content, **quiet)
        wait_until(lambda: kind in self.paste("-target", "TARGETS"))

    def paste(self, *options):
        try:
            return self._ask("xclip", "-selection", "clipboard", "-out", *options)
        except subprocess.CalledProcessError:  # it is empty
            return ""


class MacOS:
    """Its clipboard; and keys, which need a permission that GitHub's runners have given."""

    def __init__(self):
        self.variables = {"LC_ALL": "en_US.UTF-8"}

    def find_window(self):
        front = 'set frontmost of (first process whose name begins with "lamplighter") to true'
        wait_until(lambda: self._tell_system(front).returncode == 0)

    def key(self, name):
        *held, last = name.split("+")
        press = "key code 36" if last == "Return" else f'keystroke "{last}"'
        self._tell_system(press + " using command down" * ("ctrl" in held)).check_returncode()

    def _tell_system(self, words):
        return subprocess.run(["osascript", "-e", f'tell application "System Events" to {words}'])

    def copy(self, text):
        subprocess.run(["pbcopy"], input=text.encode(), env=os.environ | self.variables, check=True)

    def copy_picture(self, path):
        script = f'set the clipboard to (read POSIX file "{path}" as «class PNGf»)'
        subprocess.run(["osascript", "-e", script], check=True)

    def paste(self):
        return subprocess.check_output(["pbpaste"], env=os.environ | self.variables).decode()


class Windows:
    """The desktop of Windows or Wine, through the Win32 API."""

    UNICODE_TEXT, KEY_UP, MOVABLE, KEEP_PLACE_AND_ORDER = 13, 2, 2, 6
    BITMAP, FILES = 8, 15
    WM_CLOSE, WM_MOVE, WM_PRESS, WM_RELEASE = 0x10, 0x200, 0x201, 0x202

    def __init__(self):
        assert sys.platform == "win32"
        self.variables = {}
        self.user, self.kernel = ctypes.WinDLL("user32"), ctypes.WinDLL("kernel32")
        self.user.SetProcessDPIAware()
        handle = type("Handle", (ctypes.c_void_p,), {})  # a subclass is not turned into an int
        for name in ("FindWindowW", "GetClipboardData", "CreateWindowExW"):
            getattr(self.user, name).restype = handle
        self.kernel.GlobalAlloc.restype = self.kernel.GlobalLock.restype = handle

    def find_window(self, kind="pygame"):
        def shown():
            self._window = self.user.FindWindowW(kind, "Lamplighter")
            return self.user.IsWindowVisible(self._window)

        wait_until(shown)
        self.user.SetForegroundWindow(self._window)

    def dialog_text(self):
        self.find_window("#32770")
        text = ctypes.create_unicode_buffer(1000)
        self.user.GetDlgItemTextW(self._window, 0xFFFF, text, len(text))
        return text.value

    def close_window(self):
        self.user.PostMessageW(self._window, self.WM_CLOSE, 0, 0)

    def click(self, pixel):
        point = (ctypes.c_long * 2)(*pixel)
        self.user.ClientToScreen(self._window, point)
        self.user.SetCursorPos(*point)
        # Posted messages keep their order and their places, however far the game lags behind.
        place = pixel[1] << 16 | pixel[0]
        for message, buttons in ((self.WM_MOVE, 0), (self.WM_PRESS, 1), (self.WM_RELEASE, 0)):
            self.user.PostMessageW(self._window, message, buttons, place)

    def key(self, name):
        named = {"ctrl": 0x11, "shift": 0x10, "Return": 0x0D, "Escape": 0x1B}
        codes = [named.get(part) or ord(part.upper()) for part in name.split("+")]
        for code, flags in [*((c, 0) for c in codes), *((c, self.KEY_UP) for c in codes[::-1])]:
            self.user.keybd_event(code, self.user.MapVirtualKeyW(code, 0), flags, None)

    def size(self, measure="GetClientRect"):
        getattr(self.user, measure)(self._window, rect := (ctypes.c_long * 4)())
        return rect[2] - rect[0], rect[3] - rect[1]

    def resize(self, size):
        sides = zip(size, self.size("GetWindowRect"), self.size(), strict=True)
        outer = [wanted + whole - inner for wanted, whole, inner in sides]
        self.user.SetWindowPos(self._window, None, 0, 0, *outer, self.KEEP_PLACE_AND_ORDER)

    def copy(self, text, also_as_utf8=False):
        """Copy as Notepad does, or as GTK does. A block may be larger than its text."""
        formats = {self.UNICODE_TEXT: f"{text}\0spare".replace("\n", "\r\n").encode("utf-16-le")}
        if also_as_utf8:
            formats[self.user.RegisterClipboardFormatW("text/plain;charset=utf-8")] = text.encode()
        self._offer(formats)

    def copy_picture(self, path):
        data, png = path.read_bytes(), self.user.RegisterClipboardFormatW("PNG")
        self._offer({png: data} if path.suffix == ".png" else {self.BITMAP: data[14:]})

    def copy_files(self, *paths):
        names = "".join(f"{path}\0" for path in (*paths, "")).encode("utf-16-le")
        self._offer({self.FILES: struct.pack("<5i", 20, 0, 0, 0, True) + names})

    def _offer(self, formats):
        with self._clipboard():
            self.user.EmptyClipboard()
            for format, content in formats.items():
                block = self.kernel.GlobalAlloc(self.MOVABLE, len(content))
                ctypes.memmove(self.kernel.GlobalLock(block), content, len(content))
                self.kernel.GlobalUnlock(block)
                assert self.user.SetClipboardData(format, block)

    def paste(self):
        with self._clipboard():
            if not (block := self.user.GetClipboardData(self.UNICODE_TEXT)):
                return ""
            text = ctypes.wstring_at(self.kernel.GlobalLock(block))
            self.kernel.GlobalUnlock(block)
        assert "\n" not in text.replace("\r\n", ""), "Windows ends a line with CR LF"
        return text.replace("\r\n", "\n")

    @contextmanager
    def _clipboard(self):
        # The owner is destroyed at once: one that reads no messages would hold up the next.
        owner = self.user.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 0, 0, None, None, None, None)
        wait_until(lambda: self.user.OpenClipboard(owner))
        try:
            yield
        finally:
            self.user.CloseClipboard()
            self.user.DestroyWindow(owner)

"""The window's event loop, and its stack of screens."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pygame
from pygame.event import Event

from lamplighter.engine import Game
from lamplighter.frontends.desktop.player.settings import Settings
from lamplighter.frontends.desktop.player.store import Store
from lamplighter.frontends.desktop.shell import display
from lamplighter.frontends.desktop.shell.background import BackgroundThreads
from lamplighter.frontends.desktop.shell.prefetch import Prefetcher
from lamplighter.frontends.desktop.shell.routes import Routes
from lamplighter.frontends.desktop.ui import keys, window_layers
from lamplighter.frontends.desktop.ui.canvas import Canvas
from lamplighter.frontends.desktop.ui.form import Form
from lamplighter.frontends.desktop.ui.renderer import Renderer
from lamplighter.frontends.desktop.ui.text_input import TextInput
from lamplighter.frontends.desktop.ui.widget import State, Widget
from lamplighter.frontends.desktop.ui.widgets import Action
from lamplighter.frontends.scene.geometry import Point
from lamplighter.frontends.scene.theme import THEMES, Theme

FRAME_SECONDS = 1 / 60
_TIP_DELAY_SECONDS = 0.6
# pygame.event.wait wakes a thousand times a second, so the loop naps and polls for itself.
_NAP_SECONDS_IN_USE, _NAP_SECONDS_IDLE, _NAP_SECONDS_BEHIND = 0.001, 0.007, 0.04
_SECONDS_UNTIL_IDLE = 1
_SAVE_RETRY_SECONDS = 2
_NOTICE_SECONDS, _LETTERS_READ_A_SECOND = 2, 18
_WHEEL_ZOOM, _PINCH_GAIN = 1.15, 6
_SECONDS_A_SWIPED_PAGE = 0.4  # one swipe on a touchpad is worth dozens of a wheel's notches
_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


class App:
    """The window, and all that its screens share. `display.connect` must have succeeded."""

    def __init__(
        self, store: Store, clock: Callable[[], float], routes: Callable[["App"], Routes]
    ) -> None:
        self.go_to = routes(self)
        self.store = store
        self.clock = clock
        self.settings = Settings.from_dict(store.settings())
        self.threads = BackgroundThreads()
        self.prefetcher = Prefetcher(self.threads)
        self.last_game: Game | None = None
        """The game last played, so that leaving and coming back does not end a hint's wait."""
        self.screens: list[Form] = []
        self.shortcuts: dict[str, Action] = {}
        """Keys that work on every screen that has no use of its own for them."""
        self.on_drop: Callable[[list[str], str], object] = lambda files, text: None
        """Is given the files and the text of each drop."""
        self.is_running = True
        self.is_in_front = True
        self.notice = ""
        self.repainted: list[pygame.Rect] = []
        """The parts of the window that the last frame changed."""
        self._screen_on_display: Form | None = None  # its layout still serves for the next event
        self._notice_until = 0.0
        self._notice_screen: Form | None = None
        """The screen on which the notice was first drawn, which may have opened after `notify`."""
        self._next_save_at = 0.0
        self._pointer: Point | None = None
        self._uses_keyboard = False
        self._has_moved_focus = False
        """Whether the last input moved the focus. Only then does the focus bring a tip."""
        self._has_clicked = False
        """Whether the pointer has clicked since it last moved. Its tip would hide the answer."""
        self._held_keys: set[int] = set()
        self._text_input = TextInput()
        self._drop: list[Event] | None = None
        """The parts of a drop that is under way."""
        self._swiped_at: dict[str, float] = {}
        self._last_input_at = clock()
        display.open_window(self.settings.window)
        self._renderer = self._new_renderer()

    # For screens

    @property
    def screen(self) -> Form:
        return self.screens[-1]

    @property
    def theme(self) -> Theme:
        return THEMES[self.settings.theme]

    @property
    def canvas(self) -> Canvas:
        return self._renderer.canvas

    def open(self, screen: Form) -> None:
        if self.screens:
            self._hide()
        self.screens.append(screen)
        screen.on_show()

    def back(self) -> None:
        """Close the top screen, unless it is the last."""
        if len(self.screens) > 1:
            self._hide()
            self.screens.pop().close()
            self.screen.on_show()

    def replace(self, screen: Form) -> None:
        self._hide()
        self.screens.pop().close()
        self.screens.append(screen)
        screen.on_show()

    def notify(self, text: str) -> None:
        """Show a line at the top of the window until it has been read, or its screen is left."""
        self.notice, self._notice_screen = text, None
        self._notice_until = self.clock() + _NOTICE_SECONDS + len(text) / _LETTERS_READ_A_SECOND

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        for name, value in changes.items():
            self.store.save_setting(name, value)

    # The loop

    def run(self) -> None:
        try:
            events: list[Event] = []
            while self.is_running:
                wait = self.step(events)
                events = self._events_within(wait if self.is_running else 0)
        finally:
            self.close()

    def step(self, events: list[Event]) -> float:
        """Handle events and show a frame. Returns the seconds until the next frame is due."""
        for number, event in enumerate(events):
            if number or self.screen is not self._screen_on_display:
                self.screen.save()
                self._lay_out()
            self._handle(event)
        self.threads.deliver()
        wait = self.screen.tick()
        wait = min(wait, self._show_frame())
        self.screen.save()
        if not self.store.can_save:
            wait = min(wait, self._retry_saving())
        if notice := self.store.take_notice():
            self.notify(notice)
            return 0
        return wait

    def close(self) -> None:
        self._hide()
        self.threads.stop()
        self._remember_size()
        self.store.close()

    def _retry_saving(self) -> float:
        """Try the store's file again if that is due. Returns the seconds until the next try."""
        if self.clock() >= self._next_save_at:
            self._next_save_at = self.clock() + _SAVE_RETRY_SECONDS
            self.store.catch_up()
        return max(0, self._next_save_at - self.clock())

    def _events_within(self, seconds: float) -> list[Event]:
        deadline = time.monotonic() + seconds
        while not (events := self._pending_events()):
            left = deadline - time.monotonic()
            if left <= 0 or self.threads.has_answers.is_set():
                break
            time.sleep(min(self._nap(), left))
        return events

    def _pending_events(self) -> list[Event]:
        try:
            return pygame.event.get()
        except (SystemError, UnicodeDecodeError):  # how pygame fails on a drop that is not UTF-8
            self.notify("The name or the text that was dropped is not in UTF-8.")
            self._drop = None
            return [Event(pygame.NOEVENT)]

    def _nap(self) -> float:
        if self.clock() < self._last_input_at + _SECONDS_UNTIL_IDLE:
            return _NAP_SECONDS_IN_USE
        return _NAP_SECONDS_IDLE if self.is_in_front else _NAP_SECONDS_BEHIND

    def _hide(self) -> None:
        self.screen.cancel_press()
        self.screen.move_pointer(None)
        self.screen.on_hide()
        self.screen.save()

    # Output

    def _new_renderer(self) -> Renderer:
        surface = pygame.display.get_surface()
        assert surface is not None, "the window is not open"
        self._window_size = surface.get_size()
        return Renderer(Canvas(surface, self.theme, self._scale()))

    def _scale(self) -> float:
        return display.scale_for(self._window_size, self.settings.interface_size)

    def _remember_size(self) -> None:
        self.change_settings(window=list(self.canvas.surface.get_size()))

    def _lay_out(self) -> None:
        surface, canvas = pygame.display.get_surface(), self.canvas
        is_same_window = surface is canvas.surface and surface.get_size() == self._window_size
        if not is_same_window or canvas.theme is not self.theme or canvas.scale != self._scale():
            self._renderer = self._new_renderer()
        self.screen.lay_out(self.canvas.area)

    def _show_frame(self) -> float:
        self._lay_out()
        self._screen_on_display = self.screen
        self._text_input.follow(self._text_field())
        now, area = self.clock(), self.canvas.area
        frame = self.screen.states(self._pointer, shows_focus=self._uses_keyboard)
        beneath = next(screen for screen in reversed(self.screens) if not screen.is_overlay)
        if self._notice_screen not in (None, beneath):
            self.notice, self._notice_until = "", 0
        self._notice_screen = beneath
        if self.screen.is_overlay:
            beneath.lay_out(area)
            veil = [window_layers.Veil(area)] if frame else []
            behind = [*beneath.widgets, *veil]
            if self.screen.shows_opener and (opener := self.screens[-2]) is not beneath:
                opener.lay_out(area)
                behind += opener.widgets
            frame[:0] = [(widget, State()) for widget in behind]
        frame.insert(0, (window_layers.Sky(area), State()))
        bubbles, wait = self._bubbles(now, beneath)
        frame += [(bubble, State()) for bubble in bubbles]
        self.repainted = self._renderer.show(frame, now)
        return FRAME_SECONDS if any(widget.is_animating for widget, _ in frame) else wait

    def _bubbles(self, now: float, beneath: Form) -> tuple[list[Widget], float]:
        """The tip and the notice to show, and the seconds until that changes."""
        screen, area = self.screen, self.canvas.area
        bubbles: list[Widget] = []
        wait = math.inf
        resting_on = screen.focused if self._has_moved_focus else screen.control_at(self._pointer)
        if resting_on and resting_on.tip and not self._has_clicked:
            if (left := self._last_input_at + _TIP_DELAY_SECONDS - now) > 0:
                wait = left
            else:
                bubbles.append(window_layers.tip(resting_on, screen.widgets, area))
        if now < self._notice_until:
            bubbles.append(window_layers.notice(self.notice, beneath.widgets, area))
            wait = min(wait, self._notice_until - now)
        return bubbles, wait

    # Input

    def _handle(self, event: Event) -> None:
        """Pass an event on. SDL reports a touch as a finger and as the mouse; the mouse is used."""
        match event.type:
            case pygame.QUIT:
                self.is_running = False
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._handle_pointer(event)
            case pygame.MOUSEWHEEL:
                self._handle_wheel(event)
            case pygame.MULTIGESTURE:
                self._handle_gesture(event)
            case pygame.KEYDOWN if not (self._text_input.is_composing and self._text_field()):
                self._handle_key(event)
            case pygame.KEYUP:
                self._held_keys.discard(event.key)
            case pygame.TEXTEDITING:
                self._text_input.is_composing = bool(event.text)
            case pygame.TEXTINPUT if self.screen.focused:
                self._text_input.is_composing = False
                self.screen.focused.type_text(event.text)
            case pygame.DROPBEGIN | pygame.DROPFILE | pygame.DROPTEXT | pygame.DROPCOMPLETE:
                self._handle_drop(event)
            case pygame.WINDOWLEAVE:
                self._point_at(None)
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                self.is_in_front = False
                self.screen.cancel_press()
            case pygame.WINDOWFOCUSGAINED | pygame.WINDOWRESTORED:
                self.is_in_front = True
                self._text_input.renew()
            case pygame.WINDOWEXPOSED:
                self._renderer = self._new_renderer()
            case pygame.WINDOWSIZECHANGED:
                self._renderer = self._new_renderer()
                self._remember_size()  # now, since logging off may not let the window close

    def _handle_drop(self, event: Event) -> None:
        """Gather a drop, which SDL sends as an event for each file or line of text."""
        if event.type == pygame.DROPBEGIN:
            self._drop = []
        elif self._drop is not None and event.type != pygame.DROPCOMPLETE:
            self._drop.append(event)
        else:
            parts, self._drop = self._drop or [event], None
            files = [part.file for part in parts if part.type == pygame.DROPFILE]
            lines = [part.text for part in parts if part.type == pygame.DROPTEXT]
            self.on_drop(files, "\n".join(lines))

    def _point_at(self, point: Point | None) -> None:
        self._pointer, self._has_moved_focus, self._has_clicked = point, False, False
        self._last_input_at = self.clock()
        self.screen.move_pointer(point)

    def _handle_pointer(self, event: Event) -> None:
        scale = self.canvas.scale
        point = (event.pos[0] + 0.5) / scale, (event.pos[1] + 0.5) / scale
        self._point_at(point)
        self._has_clicked = event.type != pygame.MOUSEMOTION
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS:
            self._uses_keyboard, self.is_in_front = False, True
            self.screen.press(point, event.button)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.screen.release(point, event.button)
            if getattr(event, "touch", False):  # a lifted finger points at nothing
                self._point_at(None)

    def _handle_wheel(self, event: Event) -> None:
        point, modifiers = self._pointer or self.canvas.area.centre, pygame.key.get_mods()
        # SDL adds a touchpad's fractions up to whole steps, and pygame drops the events between.
        across, down = event.x, -event.y
        if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if widget := self.screen.control_at(point):
                widget.pinch(point, _WHEEL_ZOOM**-down)
        elif modifiers & pygame.KMOD_SHIFT:
            self.screen.scroll(point, down or across, 0)
        elif not self.screen.scroll(point, across, down) and down:
            is_swipe = getattr(event, "precise_y", event.y) != event.y
            self._turn_page("page down" if down > 0 else "page up", is_swipe)

    def _turn_page(self, key: str, is_swipe: bool) -> None:
        if self.clock() < self._swiped_at.get(key, -math.inf) + _SECONDS_A_SWIPED_PAGE:
            return
        self._swiped_at = {key: self.clock()} if is_swipe else {}
        if turn := self.screen.shortcuts().get(key):
            turn()

    def _handle_gesture(self, event: Event) -> None:
        area = self.canvas.area
        point = event.x * area.width, event.y * area.height
        self.screen.cancel_press()
        if widget := self.screen.control_at(point):
            widget.pinch(point, math.exp(_PINCH_GAIN * event.pinched))

    def _text_field(self) -> pygame.Rect | None:
        """The pixels of the text field that has the focus, if one has."""
        focused = self.screen.focused
        return self.canvas.rect(focused.box) if focused and focused.takes_text else None

    def _handle_key(self, event: Event) -> None:
        key = keys.key_name(event)
        if event.key in self._held_keys and not keys.repeats(key):
            return
        if pygame.key.get_pressed()[event.key]:  # pygame does not mark an event as a repeat
            self._held_keys.add(event.key)
        self._last_input_at, self.is_in_front = self.clock(), True
        if key.removeprefix("shift+") in (*keys.ARROWS, *keys.ACTIVATE, "tab"):
            self._uses_keyboard = True
            self._point_at(None)
        self._has_moved_focus = key.removeprefix("shift+") in (*keys.ARROWS, "tab")
        if not self.screen.key(key) and key in self.shortcuts:
            self.shortcuts[key]()

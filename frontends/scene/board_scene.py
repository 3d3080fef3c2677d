"""One moment of a board: its marks, light and highlights."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product, repeat, starmap
from operator import itemgetter
from typing import Any

from lamplighter.engine import Cell, Game
from lamplighter.engine.interface.basics import CountState
from lamplighter.frontends.scene.board_layout import NO_COUNT, BoardLayout
from lamplighter.frontends.scene.cell_appearance import (
    LONGEST_RAY,
    Appearance,
    Highlights,
    PathStep,
    cell_appearance,
    total_appearance,
)
from lamplighter.frontends.scene.places import TOTAL, total_at

_CAPPED_RAYS = bytes(min(distance, LONGEST_RAY) for distance in range(256))


class Scene:
    """The appearance of every place of a game, as it stood when the scene was made.

    One move can change every cell, so the facts lie in flat layers, in reading order, and are
    joined only for the cells that are asked for. Scenes of one puzzle may share a `layout`.
    """

    def __init__(
        self,
        game: Game,
        highlights: Highlights | None = None,
        layout: BoardLayout | None = None,
        *,
        shows_errors: bool = True,
        shows_counts: bool = True,
        path: Mapping[Cell, PathStep] | None = None,
        shares: Mapping[Cell, int] | None = None,
        framed: Iterable[Cell | None] = (),
    ) -> None:
        self.puzzle = game.puzzle
        self.layout = layout or BoardLayout(game.puzzle)
        self.lighting = game.lighting
        self.trial = game.trial_cells
        self.ringed = self.trial.difference(framed)
        """The trial's marks, less those that get a frame and so have no room for a ring."""
        self.highlights = dict(highlights or {})
        self.path = path or {}
        self.shares = shares or {}
        self.shows_errors = shows_errors
        self.count_states = self._shown_count_states() if shows_counts else []

    def __getitem__(self, place: Cell) -> Appearance:
        if TOTAL not in place:
            return cell_appearance(*self.facts_at(*place))
        count = self.layout.count_at.get(place, NO_COUNT) if self.count_states else NO_COUNT
        total, highlight = total_at(self.puzzle, place), self.highlights.get(place)
        return total_appearance(self.shows_errors, self._states[count], total, highlight)

    def cells(self) -> dict[Cell, Appearance]:
        """The appearance of each cell, in reading order."""
        rows, columns = self.layout.shape
        appearances = starmap(cell_appearance, self.facts(0, rows))
        return dict(zip(product(range(rows), range(columns)), appearances, strict=True))

    def facts_at(self, row: int, column: int) -> tuple[Any, ...]:
        """The arguments of `cell_appearance` for one cell."""
        count, *others = map(itemgetter(row * self.layout.shape[1] + column), self._layers)
        return self.shows_errors, self._states[count], *others

    def facts(self, start: int, stop: int) -> Iterator[tuple[Any, ...]]:
        """The arguments of `cell_appearance` for each cell in a range of rows."""
        span = slice(start * self.layout.shape[1], stop * self.layout.shape[1])
        counts, *others = [layer[span] for layer in self._layers]
        return zip(repeat(self.shows_errors), map(self._states.__getitem__, counts), *others)

    @cached_property
    def rays(self) -> list[bytes]:
        """The engine's rays, with all the long ones made alike."""
        return [layer.translate(_CAPPED_RAYS) for layer in self.lighting.rays]

    @cached_property
    def settled_light(self) -> bytes:
        """For each cell, a byte that is not 0 if it would stay lit without the trial's marks."""
        return self.lighting.flags_without(self.trial) if self.trial else self.lighting.flags

    def _shown_count_states(self) -> list[CountState]:
        """The engine's states, but a 0 is not met while a cell of it is dark and uncrossed."""
        states, tallies = self.lighting.count_states.copy(), self.lighting.tallies
        for index in self.layout.zeros:
            bulbs, candidates = tallies[index]
            if candidates and not bulbs:
                states[index] = CountState.UNDER
        return states

    @cached_property
    def _states(self) -> list[CountState]:
        """The state of each count, and last that of NO_COUNT."""
        return [*self.count_states, CountState.UNDER]

    @cached_property
    def _layers(self) -> tuple[Sequence[Any], ...]:
        layout, lighting = self.layout, self.lighting
        return (
            layout.count_layer if self.count_states else layout.layer({}, NO_COUNT),
            lighting.symbols.decode(),
            layout.layer(self.highlights, None),
            layout.layer(self.path, None),
            layout.layer(self.shares, 0),
            layout.layer(dict.fromkeys(self.ringed, True), False),
            lighting.flags,
            self.settled_light,
            lighting.clashes,
            *layout.courtyard_layers,
            *self.rays,
        )

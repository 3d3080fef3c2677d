"""A puzzle's solution and steps as the script reads them. The types are in script/data.js."""

from collections.abc import Iterable, Sequence

from lamplighter.engine import Cell, Mark, Puzzle
from lamplighter.engine.interface.coaching import PreparedStep
from lamplighter.engine.interface.explaining import TECHNIQUES, Frame, imagined_marks
from lamplighter.frontends.scene import frame_signs
from lamplighter.frontends.scene.counting_signs import label_of, rod_pieces
from lamplighter.frontends.web.board_data import Data, place_number

_CELL = 100  # units in a cell, for lines
_SEARCH_LEVEL = 1 + max(technique.level for technique in TECHNIQUES.values())


def help_data(puzzle: Puzzle, solution: Sequence[str], steps: Iterable[PreparedStep]) -> Data:
    writer = _StepWriter(puzzle)
    return {
        "solution": [cell for cell, symbol in enumerate("".join(solution)) if symbol == "*"],
        "steps": list(map(writer.step, steps)),
        "boundaries": [
            "".join(f"M{x},{y}h{width}v{height}h{-width}z" for x, y, width, height in strips)
            for strips in (frame_signs.boundary_of(puzzle, each, _CELL) for each in puzzle.counts)
        ],
    }


class _StepWriter:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._index_of = {(c.kind, c.place): index for index, c in enumerate(puzzle.counts)}

    def step(self, step: PreparedStep) -> Data:
        technique, frames = TECHNIQUES.get(step.technique), step.tellings[-1]
        texts = ([frame.text for frame in alike] for alike in zip(*step.tellings, strict=True))
        return {
            "name": technique.name if technique else "Search",
            "level": technique.level if technique else _SEARCH_LEVEL,
            "needs": self._marks(step.needs),
            "marks": self._marks(step.marks),
            "free": self._numbers(step.free),
            "dark": self._numbers(step.dark),
            "where": self._frame([step.where], [step.where.text]),
            # The page has no trials.
            "question": step.question and step.question.replace("in a trial", "in your head"),
            "frames": [self._frame(frames[:end], each) for end, each in enumerate(texts, 1)],
        }

    def _frame(self, played: Sequence[Frame], texts: list[str]) -> Data:
        puzzle, frame = self._puzzle, played[-1]
        signs = frame_signs.signs_of(puzzle, played)
        labels = (label_of(puzzle, tally) for tally in frame.tallies)
        return {
            "role": frame.role,
            "texts": texts,
            "marks": self._marks(frame.marks),
            "imagined": self._marks(imagined_marks(played)),
            "counts": [self._index_of[count[:2]] for count in frame.counts],
            "bounded": [self._index_of[count[:2]] for count in frame_signs.bounded_by(frame)],
            "subjects": self._numbers(frame_signs.subjects_of(puzzle, frame)),
            "spotlit": sorted(self._numbers(frame_signs.spotlit_by(puzzle, frame))),
            "signs": [(sign, place_number(puzzle, place)) for sign, place in signs],
            "rods": list(map(self._rod, frame.stretches)),
            "labels": [
                {"text": text, "place": place_number(puzzle, place), "at": at, "isRoom": is_room}
                for text, place, at, is_room in labels
            ],
        }

    def _rod(self, stretch: Sequence[Cell]) -> Data:
        """A rod broken at every cell. The script joins it up wherever there is no mark."""
        pieces = rod_pieces(stretch, marked=stretch)
        return {
            "cells": self._numbers(stretch),
            "pieces": [" ".join(f"{x * _CELL:.0f},{y * _CELL:.0f}" for x, y in p) for p in pieces],
        }

    def _marks(self, marks: Sequence[tuple[int, int, Mark]]) -> Data:
        return {
            key: self._numbers((row, column) for row, column, mark in marks if mark is wanted)
            for key, wanted in (("bulbs", Mark.BULB), ("crosses", Mark.CROSS))
        }

    def _numbers(self, places: Iterable[Cell]) -> list[int]:
        return [place_number(self._puzzle, place) for place in places]

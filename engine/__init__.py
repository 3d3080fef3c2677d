"""The Akari engine. `__all__` is the public API; the modules beneath it are not."""

from importlib import import_module
from typing import TYPE_CHECKING

from lamplighter.engine.core.vector.paths import vector_path
from lamplighter.engine.errors import GenerationError, MoveError, PuzzleError, TemplateError
from lamplighter.engine.game import Game
from lamplighter.engine.limits import Cancel
from lamplighter.engine.marks import Mark
from lamplighter.engine.play.lighting import Lighting, Problem
from lamplighter.engine.puzzle import Cell, Difficulty, Puzzle, Variant
from lamplighter.engine.solving.checking import CheckResult, CheckStatus
from lamplighter.engine.solving.solutions import (
    SearchStats,
    Solutions,
    SolveResult,
    SolveStatus,
)

__all__ = [
    "Analysis",
    "Cancel",
    "Cell",
    "CheckResult",
    "CheckStatus",
    "Clue",
    "ClueKind",
    "Difficulty",
    "ExplainStatus",
    "Explanation",
    "Game",
    "GenerationError",
    "Grade",
    "HintResult",
    "HintStatus",
    "Lighting",
    "Mark",
    "MoveError",
    "Problem",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Round",
    "SearchStats",
    "Solutions",
    "SolveResult",
    "SolveStatus",
    "Step",
    "Style",
    "Suggestion",
    "Symmetry",
    "TemplateError",
    "Variant",
    "analyse",
    "explain",
    "fill_template",
    "generate",
    "grade",
    "rate",
    "solve_many",
    "vector_path",
    "verify",
]

# Loaded on first use, so that a program that only solves starts fast.
_MODULE_OF = {
    "solve_many": "solving.bulk",
    "verify": "play.answers",
    **dict.fromkeys(("HintResult", "HintStatus"), "play.hints"),
    **dict.fromkeys(("Clue", "ClueKind"), "setting.clues"),
    **dict.fromkeys(("Analysis", "analyse"), "setting.analysis.findings"),
    "Suggestion": "setting.analysis.suggestion",
    **dict.fromkeys(("ExplainStatus", "Explanation", "explain"), "explanation.explaining"),
    **dict.fromkeys(("Grade", "grade"), "explanation.grading"),
    "Step": "explanation.steps",
    "generate": "generation.generating",
    "Style": "generation.recipes",
    **dict.fromkeys(("Rating", "Round", "rate"), "explanation.rating"),
    "Symmetry": "generation.symmetry",
    "fill_template": "setting.templates.series",
}

if TYPE_CHECKING:
    from lamplighter.engine.explanation.explaining import ExplainStatus, Explanation, explain
    from lamplighter.engine.explanation.grading import Grade, grade
    from lamplighter.engine.explanation.rating import Rating, Round, rate
    from lamplighter.engine.explanation.steps import Step
    from lamplighter.engine.generation.generating import generate
    from lamplighter.engine.generation.recipes import Style
    from lamplighter.engine.generation.symmetry import Symmetry
    from lamplighter.engine.play.answers import verify
    from lamplighter.engine.play.hints import HintResult, HintStatus
    from lamplighter.engine.setting.analysis.findings import Analysis, analyse
    from lamplighter.engine.setting.analysis.suggestion import Suggestion
    from lamplighter.engine.setting.clues import Clue, ClueKind
    from lamplighter.engine.setting.templates.series import fill_template
    from lamplighter.engine.solving.bulk import solve_many
else:

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})

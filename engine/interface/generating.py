"""`generate` in parts, so that a request can be checked first and shared among workers."""

from lamplighter.engine.explanation.rating import rating_value
from lamplighter.engine.generation.aims import techniques_to_set
from lamplighter.engine.generation.attempts import find_puzzle
from lamplighter.engine.generation.generating import make_puzzle, without_repeats
from lamplighter.engine.generation.recipes import Recipe, reliable_sides

__all__ = [
    "Recipe",
    "find_puzzle",
    "make_puzzle",
    "rating_value",
    "reliable_sides",
    "techniques_to_set",
    "without_repeats",
]

"""Steps as JSON, apart from their frames, which take long to import."""

from lamplighter.engine.explanation.steps import steps_as_json

__all__ = ["steps_as_json"]

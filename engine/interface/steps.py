"""Steps as records, apart from their frames, which take long to import."""

from lamplighter.engine.explanation.steps import records_to_write

__all__ = ["records_to_write"]

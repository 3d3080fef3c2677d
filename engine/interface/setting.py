"""What an editor needs: a draft, its analysis in stages and in words, and template options."""

from lamplighter.engine.setting.analysis import sentences
from lamplighter.engine.setting.analysis.findings import UNDECIDED, stages
from lamplighter.engine.setting.clues import clue_name
from lamplighter.engine.setting.editing import Draft
from lamplighter.engine.setting.templates.blanks import ALL_DIGITS, bare_walls

__all__ = ["ALL_DIGITS", "UNDECIDED", "Draft", "bare_walls", "clue_name", "sentences", "stages"]

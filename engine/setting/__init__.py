"""Tools for a setter: editing a puzzle, analysing it, and filling in a template."""

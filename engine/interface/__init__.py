"""What `puzzles/` and the frontends may use of the engine, beside its public API.

They may also import `lamplighter.engine.words` and `lamplighter.engine.errors.shown`, and nothing
else. There is one module for each subject, so that a command loads only what it uses. These names
may change in any release.
"""

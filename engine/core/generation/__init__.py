"""The generator: a planted solution, changed until the deductions reach it."""

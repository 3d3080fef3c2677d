"""The compiled core: bit planes, beams, counts, deductions and search. Not a public API."""

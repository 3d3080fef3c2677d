"""Races other people's solvers against ours, for `lamplighter bench --against`."""

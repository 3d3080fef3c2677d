"""Exact counts of solutions, uniform samples of them, and each cell's share."""

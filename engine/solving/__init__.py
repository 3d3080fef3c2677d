"""Finding, listing and counting solutions, for one puzzle or for many."""

"""Adding clues to a setter's own walls until they make a puzzle."""

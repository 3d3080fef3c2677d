"""The search: clause learning over the rules of the puzzle, with a flow bound for counting."""

"""A web page that plays puzzles. Python writes all that the engine knows as data for its script."""

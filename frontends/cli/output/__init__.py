"""How results are worded, encoded and written."""

"""The bundled puzzles: packs, campaigns, dailies, lessons and practice."""

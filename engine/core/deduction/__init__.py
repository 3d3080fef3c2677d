"""Human techniques, easiest first, behind hints, explanations, grades and the generator."""

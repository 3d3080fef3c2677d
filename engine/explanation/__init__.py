"""The core's deductions as techniques, grades, steps and sentences."""

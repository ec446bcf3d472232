"""Runs the night, for one wearer or a whole cohort, and reports on it."""

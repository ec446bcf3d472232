"""Writes the diary as pages and exports."""

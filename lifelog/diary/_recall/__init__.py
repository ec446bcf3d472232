"""Finds things in the diary again."""

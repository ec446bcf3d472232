"""Reads a camera's files and their times into a library."""

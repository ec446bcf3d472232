"""Holds a library's database and folders, and reads its events."""

"""Judges photos, groups them into events and chooses their pictures."""

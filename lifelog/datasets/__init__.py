"""Captioned data sets as they are published, checked, split, and with their features."""

"""Presentation: the templates of the diary's pages."""

"""Backs a library up, restores it and checks it."""

"""The phrasebook and the starter model."""

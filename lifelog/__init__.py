"""A day of wearable-camera photos becomes a diary. Modules whose names start with an underscore are private."""

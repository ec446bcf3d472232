"""What a researcher does, from paths to results. Both the commands and the Python interface call these."""

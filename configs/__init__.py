"""One YAML file for each model."""

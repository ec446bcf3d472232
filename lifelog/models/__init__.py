"""The multi-input attention model, its configs and its folder."""

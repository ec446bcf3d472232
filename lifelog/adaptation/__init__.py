"""Learning from confirmed outputs, one at a time."""

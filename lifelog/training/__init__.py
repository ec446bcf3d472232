"""Training on Lightning, and the making of the starter model."""

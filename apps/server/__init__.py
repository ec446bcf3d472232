"""The HTTP API for interactive clients."""

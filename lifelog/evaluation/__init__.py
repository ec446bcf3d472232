"""Quality metrics, significance tests and simulated users."""

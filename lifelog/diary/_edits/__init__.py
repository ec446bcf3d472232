"""Makes the changes that a person asks for, and keeps their history."""

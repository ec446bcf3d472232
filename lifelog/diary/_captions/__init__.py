"""Drafts and completes captions, and learns from the confirmed ones."""

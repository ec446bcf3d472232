"""The library: import, events, captions and pages."""

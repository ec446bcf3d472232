"""The online phrase-based translator (Ortiz-Martínez 2014)."""

"""`core-purity` and its parts."""

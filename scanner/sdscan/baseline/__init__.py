"""Accepted debt: its entries, its file format, and the comparison, which is a pure function."""

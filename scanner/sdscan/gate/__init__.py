"""Compares the project with its base branch: its debt, its suppressions and its policy."""

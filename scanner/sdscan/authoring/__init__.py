"""Helps people set up and write rules: `init`, `new`, `test`, `explain` and the schema."""

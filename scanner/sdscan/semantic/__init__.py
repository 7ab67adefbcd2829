"""What crosses files: names, types, dependencies and scene trees. It reads no syntax tree."""

"""Defects of a Ren'Py game that show only when it is played."""

"""Defects of a Godot game that show only when it is played."""

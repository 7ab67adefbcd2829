"""Godot's text resources: scenes, `.tres` files and `project.godot`."""

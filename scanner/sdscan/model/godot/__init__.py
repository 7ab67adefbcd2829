"""Facts about the Godot engine: names only."""

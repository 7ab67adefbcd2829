"""The GDScript front end."""

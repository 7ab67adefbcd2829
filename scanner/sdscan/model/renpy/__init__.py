"""What is known of Ren'Py itself."""

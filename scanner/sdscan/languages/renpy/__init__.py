"""The Ren'Py front end: our own reader for the script, tree-sitter for each piece of Python."""

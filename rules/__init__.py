"""The built-in rules, one to a file. They import only the public API, as a plugin does."""

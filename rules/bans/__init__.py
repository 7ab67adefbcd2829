"""`[[ban]]`, and its parts."""

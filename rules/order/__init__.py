"""gdstyle's ordering rule."""

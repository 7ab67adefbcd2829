"""gdstyle's naming rules."""

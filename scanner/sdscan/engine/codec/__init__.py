"""The only code that knows how the cache and the workers pack data."""

"""Bytes in, one source out. Front ends load on first use, so a cached run imports none."""

"""The types that `sdscan fix` can prove."""

"""`sdscan fix`: the edits that rules offer, tried in memory before any is written."""

"""`sdscan server`: the gate in an editor, by the Language Server Protocol."""

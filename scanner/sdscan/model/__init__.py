"""The named types that all the other layers pass around."""

"""The reference's side of the adapter protocol. The service runs in a child, so that a kill is real."""

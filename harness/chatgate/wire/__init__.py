"""Files and streams to typed events and records."""

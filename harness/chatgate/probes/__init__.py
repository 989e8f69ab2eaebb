"""Judges that know no target."""

"""The identity gate: ids and text survive every way in which history arrives."""

"""The things that checks judge, behind one interface."""

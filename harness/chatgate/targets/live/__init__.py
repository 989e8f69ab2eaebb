"""Plays a scenario to a running product: a scripted model on one side, a client on the other."""

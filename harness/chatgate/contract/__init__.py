"""Types, budgets and the requirement registry. Imports nothing else of ours."""

"""Results, the verdict, expectations and the report formats."""

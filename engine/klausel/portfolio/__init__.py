"""Many contracts side by side: the table of their terms, and the variants of their clauses."""

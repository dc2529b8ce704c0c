"""Claims against tables: entities, the property matcher, deduction, and distant supervision."""

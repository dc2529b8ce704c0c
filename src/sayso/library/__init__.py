"""The documents and tables that claims are checked against."""

"""Checking a claim against documents: retrieve them, select their sentences, verify."""

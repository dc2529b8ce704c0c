"""From talk to self-contained claims. `finder` gives the order of the steps."""

"""Reading format 2, to write format 3. This is frozen: it must not follow the live models."""

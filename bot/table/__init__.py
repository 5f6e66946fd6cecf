"""The table: who may do what, and the transaction that makes it so. No Discord here."""

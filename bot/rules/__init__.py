"""The rules of play are pure functions, with no Discord, SQL, clock or global randomness."""

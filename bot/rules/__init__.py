"""The rules of play, as pure functions: no Discord, SQL, clock or global randomness."""

"""The engine runs an action by the rules that its character's system declares."""

"""Every system shares these rules, so none of them knows which game is being played."""

"""Every system's powers are checked, paid for, rolled and applied here."""

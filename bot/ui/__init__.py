"""This layer turns results into Discord messages, and buttons back into requests."""

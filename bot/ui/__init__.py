"""Results into Discord messages, buttons back into requests, and the one error boundary."""

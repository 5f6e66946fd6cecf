"""Data comes in as files, goes out as exports, and is erased on request or when it expires."""

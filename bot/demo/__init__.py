"""`ragebot demo` runs the real bot in SimCord's browser page, with a scene under way."""

"""Finding which step each statement of somebody's working is about."""

"""Reading what somebody wrote on a line."""

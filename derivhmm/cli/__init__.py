"""The derivhmm command."""

"""From a trace to a document."""

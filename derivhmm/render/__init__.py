"""From a trace to a neutral document, and from that to each format."""

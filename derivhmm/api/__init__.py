"""The Python interface: a thin front over the layers below."""

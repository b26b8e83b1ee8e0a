"""A network on a sheet: its graph and tables, and the working of an elimination."""

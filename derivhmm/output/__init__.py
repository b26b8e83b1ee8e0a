"""A document in each format: Jinja2 templates, the terminal, PDF and images."""

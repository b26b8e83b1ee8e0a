"""Workings to check: the product's own sheets, true or falsified, and a corpus that was written blind."""

"""The derivation trace: steps, and replays of them on other kinds of number."""

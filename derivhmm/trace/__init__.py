"""The derivation trace: steps that say what they mean, and replays of them on other kinds of number."""

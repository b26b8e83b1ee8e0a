"""What rounding can explain, found by replaying the trace as people work it."""

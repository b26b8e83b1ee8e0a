"""What people type and paste, as checked plain data. It knows no kind of model."""

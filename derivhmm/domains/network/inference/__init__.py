"""Variable elimination and d-separation, which the questions share."""

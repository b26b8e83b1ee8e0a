"""Problems, questions and results in general, and what a kind of model must provide."""

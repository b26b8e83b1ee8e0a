"""How these models and their working look on a sheet. Figures use floats, which only place ink."""

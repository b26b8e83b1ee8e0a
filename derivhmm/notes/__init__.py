"""People's own text taken apart: markup, tables, sentences, chains of equalities. It knows no probability."""

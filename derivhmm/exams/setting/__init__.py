"""Setting an exam: variants, papers, solutions and Moodle questions."""

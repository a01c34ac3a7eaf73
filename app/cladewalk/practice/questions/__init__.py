"""The kinds of question. Each has its widget in `templates/practice/widgets`."""

"""Problems to work on paper, and their answer keys."""

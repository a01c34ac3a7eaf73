"""Problems that are set for a class, and the class’s results."""

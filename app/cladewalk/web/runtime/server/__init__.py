"""The production server. The Flask application knows nothing of it, and also runs without it."""

"""The gradebooks of Canvas, Moodle, Blackboard and Brightspace: students out of them, and marks back in."""

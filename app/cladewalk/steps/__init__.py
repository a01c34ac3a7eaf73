"""What every procedure’s steps are made of: panels, equations, names and numbers, as plain data."""

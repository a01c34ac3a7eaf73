"""Is this tree any good? The wording, tables and scenes of the pages behind the result step."""

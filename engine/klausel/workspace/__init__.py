"""What the user stores: templates, models, library and decisions, in one versioned SQLite file."""

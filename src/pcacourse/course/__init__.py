"""A course's folder: settings, paths, source notebooks and errors."""

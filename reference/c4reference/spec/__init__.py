"""From edition files to editions."""

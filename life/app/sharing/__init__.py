"""Taking a pattern out: links, files and pictures."""

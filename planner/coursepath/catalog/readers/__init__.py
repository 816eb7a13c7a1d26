"""From the files that registrars publish to rows of text, one for each course."""

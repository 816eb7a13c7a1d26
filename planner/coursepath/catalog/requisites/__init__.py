"""The requisite parser: text to tokens, tokens to syntax, and syntax to a rule."""

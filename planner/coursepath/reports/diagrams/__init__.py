"""Cards joined by arrows, whatever they stand for: described, laid out, drawn and exported."""

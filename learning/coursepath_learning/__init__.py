"""Models of concepts and of students: arrays in, arrays out. Private to Coursepath."""

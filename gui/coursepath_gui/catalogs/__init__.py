"""The Catalogs page: importing, searching, reading and editing courses."""

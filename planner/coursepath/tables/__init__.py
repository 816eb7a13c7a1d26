"""Tables as people save them, read as text: CSV, TSV and spreadsheets, with the header found by its names."""

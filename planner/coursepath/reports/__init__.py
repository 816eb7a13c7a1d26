"""Results laid out for people and other programs: graph layouts, tables and exports."""

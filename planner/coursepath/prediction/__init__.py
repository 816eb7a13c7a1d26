"""Catalogs in; ranked and explained suggestions out."""

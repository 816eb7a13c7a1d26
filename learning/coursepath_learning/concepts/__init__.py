"""Concept graph learning (Yang, Liu, Carbonell and Ma, 2015), its representations, and a ranker on top."""

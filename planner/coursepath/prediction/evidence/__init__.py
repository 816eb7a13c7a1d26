"""What speaks for and against each course of a catalog being a prerequisite of a given course.

A course's own links never count as evidence about it, so training sees what a new course will see.
"""

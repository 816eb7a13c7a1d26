"""The histogram course: skills, problems, adaptation and reports."""

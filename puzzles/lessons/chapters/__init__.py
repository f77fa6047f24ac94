"""The lessons themselves, a module for each chapter."""

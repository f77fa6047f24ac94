"""Thin wrappers around the browser's own objects."""

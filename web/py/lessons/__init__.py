"""The tactics library: the list of lessons, and a lesson."""

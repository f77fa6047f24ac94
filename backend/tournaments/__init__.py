"""Swiss and arena tournaments."""

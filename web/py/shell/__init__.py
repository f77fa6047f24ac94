"""What is around every screen: routing, rendering, dispatch, overlays and settings."""

"""What is around every screen: header, menu, dialogs and settings."""

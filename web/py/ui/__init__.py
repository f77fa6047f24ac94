"""Controls, icons, dialogs, and the actions that controls stand for."""

"""What games over days have that live ones lack: conditional moves and vacations."""

"""The browser. `interface` and `room_interface` describe it, and the other modules implement it."""

"""Voice chat in a room, over WebRTC."""

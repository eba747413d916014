"""The painting on screen: zoom and pan, the replay, and the frames that they need."""

"""What waits for keys: playing, typing a score sheet, and stepping through a replay."""

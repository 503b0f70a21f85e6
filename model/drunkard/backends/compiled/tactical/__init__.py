"""The engine `tactical`: samples of Tactical Drunkard."""

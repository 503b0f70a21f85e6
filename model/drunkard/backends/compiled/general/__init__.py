"""The engine `general`: whole games of Drunkard."""

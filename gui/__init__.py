"""The window, the PDF writer and the launcher: all that needs Qt."""

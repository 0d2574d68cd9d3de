"""Rules, history and storage. Nothing here imports Qt."""

"""The players' phones: their seats, their page, and the server that they talk to."""

"""What `serve` hands to waitress: its sockets and its threads."""

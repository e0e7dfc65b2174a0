"""A campaign as a static website, which needs no server."""

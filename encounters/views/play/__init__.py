"""The pages of a club night: pairing, playing and reporting."""

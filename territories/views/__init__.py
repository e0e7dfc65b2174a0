"""The pages for the kit and the club's picture."""

"""Forms. They check what was typed and hand back values; storing is the services' job."""

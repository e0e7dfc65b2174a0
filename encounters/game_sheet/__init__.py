"""The game sheet that two players keep at their table. It never changes holdings."""

"""Who is playing: campaigns, Masters, players and accounts, and what the other apps build on."""

from campaign import moved

moved.install()

"""Cards: the pictures that a chat shows for a link to a campaign, a game, a Master or a recap.

Each of those has a module here, which gives its `Card` and the words that go beside it. `drawing` draws any card.
"""

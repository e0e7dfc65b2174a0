"""Chats and documents for the importers to read."""

from tests.support.club import GAME_1, GAME_2

WHATSAPP = f"""\u200e[01/03/2021, 21:14:03] Jon: good night all (mostly)
[01/03/2021, 21:15:40] Jon: results:
{GAME_1}
[02/03/2021, 08:00:00] Emrys: that 3-1 hurt. Rematch on 9 March 2021
[08/03/2021, 22:01:00] Sam: {GAME_2} <This message was edited>
[17/03/2021, 10:00:00] Sam: anyone free?"""
DISCORD = f"Jon — 01/03/2021 21:14\n{GAME_1}\nSam — 08/03/2021 22:01\ngg\n{GAME_2} (edited)\nJon — 17/03/2021 09:00\nnice"
DOCUMENT = f"# Spring league\n\nWeek 1 – 1 March 2021\n1. {GAME_1}\n\n## Monday 8th March 2021\n- {GAME_2}"

FAQ = """House FAQ

Q: Ice Pillars - How tall
are they?
A: Height 4, like
Rasputina's other markers.

They block sight.

Masters
Question: If a flip ties - who wins?
Answer: Not the <b>pillars</b>.
"""

"""What a chat program adds to the words that were sent: edit and attachment marks, quotes and strikes."""

import re

from campaign import date_parts
from campaign.text import squeeze
from encounters.rules.notation import CONCEDING

# Discord's word in each of its languages. Other words in brackets may matter to a report, so they are not dropped.
EDITED_WORDS = (
    "edited|bearbeitet|modifié|editado|editada|modificato|bewerkt|edytowane|edytowano|redigerad|redigerat|redigeret"
    "|redigert|muokattu|upraveno|szerkesztve|editat|uređeno|redaguota|düzenlendi|diedit|изменено|змінено|відредаговано"
    "|редактирано|επεξεργασμένο|đã chỉnh sửa|แก้ไขแล้ว|編集済|已编辑|已編輯|수정됨"
)
# A copy from Discord may have the time of the edit straight after the mark.
EDITED = re.compile(rf"(?:\((?:{EDITED_WORDS})\)|(?<= )edited)(?P<when>[^()]{{0,60}})$", re.IGNORECASE)
# WhatsApp's marks for an edit or for missing media. Other words in angle brackets may be a player's own.
WHATSAPP_MARKS = (
    "this message was edited|diese nachricht wurde bearbeitet|ce message a été modifié|se editó este mensaje"
    "|questo messaggio è stato modificato|mensagem editada|esta mensagem foi editada|dit bericht is bewerkt"
    "|(?:media|image|video|audio|sticker|gif|document) omitted|medien ausgeschlossen|médias omis|multimedia omitido"
    "|media omessi|mídia oculta|media weggelaten"
)
# One of those, or one that names a file, as "<attached: 01.jpg>" does, or any after an iPhone's left-to-right mark.
IN_ANGLE_BRACKETS = re.compile(
    rf"(?:<(?:{WHATSAPP_MARKS})\.?|<(?:[^<>:]{{1,40}}: ?[^<>]{{1,100}}|[^<> ]{{1,100}})\.[a-z][a-z0-9]{{2,3}}"
    r"|(?:\u200e<|<\u200e)[^<>]{1,160})>$",
    re.IGNORECASE,
)
# An iPhone puts an invisible left-to-right mark before words of its own, such as "Bild weggelassen".
AFTER_A_DIRECTION_MARK = re.compile(r" \u200e[^\u200e\d()\[\]:#]{4,60}$")
ATTACHED = re.compile(
    r"(?:\b(?:image|video|audio|sticker|gif|document) omitted|(?:\S{1,60}\.\w{3,4} )?\(file attached\)"
    r"|\[(?:photo|video|sticker|album)\])$",
    re.IGNORECASE,
)
CONCESSION = re.compile(CONCEDING, re.IGNORECASE)
STRUCK_OUT = re.compile(r"~.*~[^\w~]*+$")
# Every mark is shorter than this, so only the end of a line is searched.
LONGEST_MARK = 170
MOST_MARKS = 3


def without_marks(line: str) -> str:
    """The line, squeezed, with no edit or attachment marks at its end."""
    for _ in range(MOST_MARKS):
        line = _without(AFTER_A_DIRECTION_MARK, line)
        line = _without(IN_ANGLE_BRACKETS, line).rstrip(" \u200e")
    line = _without(ATTACHED, squeeze(line)).rstrip()
    edited = EDITED.search(line, max(len(line) - LONGEST_MARK, 0))
    if edited and (not edited["when"] or date_parts.parse(edited["when"].strip())):
        return line[: edited.start()].rstrip()
    return line


def _without(mark: re.Pattern[str], line: str) -> str:
    found = mark.search(line, max(len(line) - LONGEST_MARK, 0))
    return line[: found.start()] if found and not CONCESSION.search(found[0]) else line

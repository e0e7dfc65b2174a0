"""What Discord's refusals mean, in words for the organiser.

The numbers are the JSON error codes in Discord's "Opcodes and Status Codes".
"""

NEW_WEBHOOK = "Make a new webhook, and paste its address."
GONE = f"Discord says that the webhook is gone. {NEW_WEBHOOK}"
NEEDS_A_THREAD = (
    "The webhook is in a forum channel, which needs a thread. Start a post there, and paste the address "
    'again with "?thread_id=" and the ID of that post at its end. Or make a webhook in a text channel.'
)
NOT_A_TEXT_CHANNEL = "That kind of channel takes no posts. Make a webhook in a text channel."
NOT_ALLOWED = "The webhook is not allowed to post there. Check the channel's permissions, or make a new one."
PAUSED = "Discord has switched posting off for the time being."

# No message will get through until someone mends the address or the channel, or Discord relents.
ABOUT_THE_CHANNEL = {
    10003: "Discord cannot find the channel or the thread. Check the thread's ID, or make a new webhook.",
    10015: GONE,
    40004: PAUSED,
    40006: PAUSED,
    40058: NEEDS_A_THREAD,
    40333: "Cloudflare, which guards Discord, is blocking this server. That often passes by itself.",
    50001: NOT_ALLOWED,
    50008: NOT_A_TEXT_CHANNEL,
    50013: NOT_ALLOWED,
    50024: NOT_A_TEXT_CHANNEL,
    50027: "Discord does not accept the end of the address, its token. Copy the whole address again.",
    50041: "Discord no longer accepts this version of its API. Upgrade Salted Earth.",
    50083: "The thread is archived. Open it again in Discord, or paste an address for another thread.",
    160005: "The thread is locked. Unlock it in Discord, or paste an address for another thread.",
    220001: NEEDS_A_THREAD,
}

TOO_LARGE = (40005, 50045)
# This message will never get through, but the next may.
ABOUT_THE_MESSAGE = {
    **dict.fromkeys(TOO_LARGE, "Discord found a post too large."),
    20009: "Discord took a post for explicit content.",
    50035: "Discord could not read a post.",
    200000: "The Discord server's AutoMod blocked a post. Check its rules for a name that the campaign uses.",
    240000: "Discord's filter for harmful links blocked a post.",
}

# For a refusal that has none of the codes above.
BY_STATUS = {
    401: ABOUT_THE_CHANNEL[50027],
    403: "Discord would not let this server post. If that lasts, make a new webhook and paste its address.",
    404: GONE,
}


def explained(status: int, code: int) -> str:
    """The cause and what to do about it, with Discord's own numbers. `code` is 0 if it gave none."""
    numbers = f"Discord answered {status}, with error code {code}." if code else f"Discord answered {status}."
    cause = ABOUT_THE_CHANNEL.get(code) or ABOUT_THE_MESSAGE.get(code) or BY_STATUS.get(status)
    return f"{cause} ({numbers})" if cause else numbers

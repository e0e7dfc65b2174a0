"""Whether a step still means what its player meant, though the other phone has taken one that they had not seen."""

from encounters.game_sheet.rules.events import Event

CLOCK_STEPS = {"next", "defender", "start-turn", "end-turn"}
# These are about whichever step came last.
ABOUT_THE_LAST_STEP = {"undo", "earlier"}


def conflict(step: Event, unseen: Event) -> str:
    """What the unseen step changed that this one depends on, in words. Empty if both can count.

    Two players who see one point scored may both tap it, so two taps on one side's VP conflict.
    """
    kinds = {step["do"], unseen["do"]}
    if step["do"] in ABOUT_THE_LAST_STEP:
        return "the last step"
    same_side = step.get("side") == unseen.get("side")
    if (kinds == {"vp"} and same_side) or kinds == {"vp", "finish"}:
        return "the score"
    if kinds <= {"use", "tick-off"} and same_side:
        return "that buff"
    if kinds & CLOCK_STEPS and all(map(_depends_on_the_clock, (step, unseen))):
        return "the turn" if unseen["do"] in CLOCK_STEPS else "what lasts until the next turn"
    if _figures(step) & _figures(unseen):
        return "that figure"
    return ""


def _depends_on_the_clock(step: Event) -> bool:
    """How long a buff or a status lasts is counted from the moment at which it is given."""
    gives_a_status = step["do"] in ("status", "attack") and bool(step.get("status"))
    return step["do"] in CLOCK_STEPS or step["do"] == "use" or gives_a_status


def _figures(step: Event) -> set[int]:
    attacker = step.get("by") if step["do"] == "attack" else None
    return {number for number in (step.get("figure"), step.get("with"), attacker) if number}

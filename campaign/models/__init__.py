from campaign.models.core import Campaign, Part, Version, time_zones, validate_time_zone
from campaign.models.keys import IdempotencyKey
from campaign.models.members import Invitation, Membership, Role, Token
from campaign.models.people import Faction, Master, Named, Player

__all__ = [
    "Campaign",
    "Faction",
    "IdempotencyKey",
    "Invitation",
    "Master",
    "Membership",
    "Named",
    "Part",
    "Player",
    "Role",
    "Token",
    "Version",
    "time_zones",
    "validate_time_zone",
]

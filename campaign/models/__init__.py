from campaign.models.core import Campaign, Part, Version, time_zones, validate_time_zone
from campaign.models.keys import IdempotencyKey
from campaign.models.members import Invitation, Membership, Role, Token
from campaign.models.people import Faction, Master, Named, Player
from campaign.models.websites import KeptFolder, Website

__all__ = [
    "Campaign",
    "Faction",
    "IdempotencyKey",
    "Invitation",
    "KeptFolder",
    "Master",
    "Membership",
    "Named",
    "Part",
    "Player",
    "Role",
    "Token",
    "Version",
    "Website",
    "time_zones",
    "validate_time_zone",
]

from encounters.models.awards import Award, FinalFigures
from encounters.models.battle_reports import BattleReport
from encounters.models.challenges import Challenge
from encounters.models.derived import Change, Holding, Lapse, Subtotal, Tally
from encounters.models.entries import Decree, Encounter, Entry, Revision
from encounters.models.log import ImportTrace, LogLine, Submission
from encounters.models.nights import Attendance, Night, NightTable
from encounters.models.notices import Notice
from encounters.models.opening import Opening, StartingRules
from encounters.models.outbox import Post, Webhook
from encounters.models.photos import Photo, PhotoFile
from encounters.models.proclamations import Proclamation
from encounters.models.rulings import Ruling
from encounters.models.sheets import Sheet
from encounters.models.waiting import DroppedReport, WaitingGame

__all__ = [
    "Attendance",
    "Award",
    "BattleReport",
    "Challenge",
    "Change",
    "Decree",
    "DroppedReport",
    "Encounter",
    "Entry",
    "FinalFigures",
    "Holding",
    "ImportTrace",
    "Lapse",
    "LogLine",
    "Night",
    "NightTable",
    "Notice",
    "Opening",
    "Photo",
    "PhotoFile",
    "Post",
    "Proclamation",
    "Revision",
    "Ruling",
    "Sheet",
    "StartingRules",
    "Submission",
    "Subtotal",
    "Tally",
    "WaitingGame",
    "Webhook",
]

"""The schema and its constraints. Models hold no rules: services write, and queries read."""

from league.models.accounts import ApiToken, Invitation, Member, SignInLink, User
from league.models.clubs import Club, FormerName, HouseRules, Player, ShortenedText, Team, Venue
from league.models.entrants import Entrant, EntrantMember
from league.models.events import Event, OtherQualifier
from league.models.games import Dispute, Game, GameResult, Seat, Stint, StoredHand, Table
from league.models.history import Change, UndoRecord
from league.models.idempotency import IdempotencyRecord
from league.models.jobs import Job, JobFile, JobFileChunk, SitePart
from league.models.mail import OutgoingEmail, UnsentMessage, Unsubscribe
from league.models.matches import CardPhoto, Match, MatchCard, MatchResult
from league.models.money import Charge, Payment
from league.models.rounds import Round, SitOut
from league.models.seasons import Pair, Registration, Season
from league.models.security import SecurityFact
from league.models.series import Series
from league.models.sign_ups import SignUp
from league.models.standings import Adjustment, OwnCard, PlayOff, StoredStandings
from league.models.uploads import Upload

__all__ = [
    "Adjustment",
    "ApiToken",
    "CardPhoto",
    "Change",
    "Charge",
    "Club",
    "Dispute",
    "Entrant",
    "EntrantMember",
    "Event",
    "FormerName",
    "Game",
    "GameResult",
    "HouseRules",
    "IdempotencyRecord",
    "Invitation",
    "Job",
    "JobFile",
    "JobFileChunk",
    "Match",
    "MatchCard",
    "MatchResult",
    "Member",
    "OtherQualifier",
    "OutgoingEmail",
    "OwnCard",
    "Pair",
    "Payment",
    "PlayOff",
    "Player",
    "Registration",
    "Round",
    "Season",
    "Seat",
    "SecurityFact",
    "Series",
    "ShortenedText",
    "SignInLink",
    "SignUp",
    "SitOut",
    "SitePart",
    "Stint",
    "StoredHand",
    "StoredStandings",
    "Table",
    "Team",
    "UndoRecord",
    "UnsentMessage",
    "Unsubscribe",
    "Upload",
    "User",
    "Venue",
]

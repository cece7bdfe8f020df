"""The schema and its constraints. Models hold no rules: services write, and queries read."""

from league.models.accounts import ApiToken, Invitation, Member, SignInLink, User
from league.models.clubs import Club, FormerName, HouseRules, Player, Team, Venue
from league.models.events import Entrant, Event, Round, SitOut
from league.models.games import Dispute, Game, GameResult, Seat, Stint, StoredHand, Table
from league.models.history import Change, UndoRecord
from league.models.mail import Letter, MailStop, UnsentMessage
from league.models.matches import CardPhoto, Match, MatchCard, MatchResult
from league.models.receipts import Receipt
from league.models.seasons import Pair, Registration, Season
from league.models.security import SecurityFact
from league.models.sign_ups import SignUp
from league.models.standings import Adjustment, OwnCard, PlayOff, StoredStandings
from league.models.uploads import Upload
from league.models.work import Job, Parcel

__all__ = [
    "Adjustment",
    "ApiToken",
    "CardPhoto",
    "Change",
    "Club",
    "Dispute",
    "Entrant",
    "Event",
    "FormerName",
    "Game",
    "GameResult",
    "HouseRules",
    "Invitation",
    "Job",
    "Letter",
    "MailStop",
    "Match",
    "MatchCard",
    "MatchResult",
    "Member",
    "OwnCard",
    "Pair",
    "Parcel",
    "PlayOff",
    "Player",
    "Receipt",
    "Registration",
    "Round",
    "Season",
    "Seat",
    "SecurityFact",
    "SignInLink",
    "SignUp",
    "SitOut",
    "Stint",
    "StoredHand",
    "StoredStandings",
    "Table",
    "Team",
    "UndoRecord",
    "UnsentMessage",
    "Upload",
    "User",
    "Venue",
]

"""Backups, restores, invitations, removals and work, in any order.

The model knows the latest decision about each person, token and player, and which of them each
backup held. It has no ids, so it cannot mix two of them up.
"""

import os
import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from league.accounts.services import accounts, members
from league.archives.services import backup_files, backups
from league.clubs.services import clubs
from league.core.errors import Conflict
from league.core.services.transactions import write_transaction
from league.corrections.services import anonymising
from league.models import ApiToken, Club, Member, Player, User
from tests.nights import BY, add_players
from tests.restores import join, restore, signed_in

ROLES = st.sampled_from(Member.Role.values)
CHOICE = st.integers(0, 99)


@dataclass
class Contents:
    """What a database holds, by names that are never used twice."""

    clubs: set = field(default_factory=set)
    members: set = field(default_factory=set)
    tokens: set = field(default_factory=set)
    players: set = field(default_factory=set)

    def copy(self):
        return Contents(**{name: set(held) for name, held in vars(self).items()})


def pick(options, choice):
    return sorted(options)[choice % len(options)]


class Restores(RuleBasedStateMachine):
    def __init__(self, empty):
        super().__init__()
        connection.close()
        backup_files.copy(empty, Path(connection.settings_dict["NAME"]))
        shutil.rmtree(backups.folder(), ignore_errors=True)
        self.folder, self.numbers = empty.parent, count()
        self.live, self.backups, self.browsers = Contents(), [], {}
        self.club_of, self.role, self.password, self.audience = {}, {}, {}, {}
        self.gone = set()  # tokens that were revoked, and names that were anonymised

    def fresh(self, kind):
        return f"{kind}-{next(self.numbers):03}"

    def club(self, choice):
        return Club.objects.get(name=pick(self.live.clubs, choice))

    def admit(self, user, club, role):
        self.live.members.add(user.name)
        self.club_of[user.name], self.role[user.name] = club.name, role
        self.password[user.name], self.browsers[user.name] = user.name, signed_in(user)

    def note_backup(self, path):
        kept = shutil.copy(path, self.folder / self.fresh("backup"))  # out of reach of pruning
        self.backups.append((Path(kept), self.live.copy()))

    @initialize()
    def start(self):
        self.set_up_a_club()
        self.invite(0, "scorer")
        self.issue_a_token(0)
        self.add_a_player(0)
        self.back_up()

    @rule()
    def set_up_a_club(self):
        name, club = self.fresh("person"), self.fresh("club")
        person = {"name": name, "email": f"{name}@example.org", "password": name}
        user = accounts.sign_up(club=club, time_zone="UTC", **person)
        self.live.clubs.add(club)
        self.audience[club] = "everyone"
        self.admit(user, Club.objects.get(name=club), "owner")

    @rule(choice=CHOICE, role=ROLES)
    def invite(self, choice, role):
        club, name = self.club(choice), self.fresh("person")
        self.admit(join(club, name, role, password=name), club, role)

    @rule(choice=CHOICE, role=st.none() | ROLES)
    def set_a_role_or_remove(self, choice, role):
        name = pick(self.live.members, choice)
        try:
            members.set_role(Member.objects.get(user__name=name), role)
        except Conflict:  # the last owner
            return
        self.role[name] = role
        if role is None:
            self.live.members.remove(name)

    @rule(choice=CHOICE)
    def change_a_password(self, choice):
        user = User.objects.get(name=pick(self.live.members, choice))
        self.password[user.name] = password = self.fresh("password")
        accounts.update_user(user, name=user.name, email=user.email, password=password)

    @rule(choice=CHOICE)
    def issue_a_token(self, choice):
        accounts.issue_token(self.club(choice), label := self.fresh("token"))
        self.live.tokens.add(label)

    @precondition(lambda self: self.live.tokens - self.gone)
    @rule(choice=CHOICE)
    def revoke_a_token(self, choice):
        label = pick(self.live.tokens - self.gone, choice)
        accounts.revoke_token(ApiToken.objects.get(label=label))
        self.gone.add(label)

    @rule(choice=CHOICE)
    def add_a_player(self, choice):
        with write_transaction():
            add_players(self.club(choice), [name := self.fresh("player")])
        self.live.players.add(name)

    @precondition(lambda self: self.live.players - self.gone)
    @rule(choice=CHOICE)
    def anonymise(self, choice):
        name = pick(self.live.players - self.gone, choice)
        anonymising.anonymise(Player.objects.get(name=name), by=BY)
        self.gone.add(name)

    @rule(choice=CHOICE, audience=st.sampled_from(Club.Audience.values))
    def set_the_audience(self, choice, audience):
        clubs.update_club(club := self.club(choice), audience=audience, by=BY)
        self.audience[club.name] = audience

    @rule()
    def back_up(self):
        self.note_backup(backups.take())

    @rule(choice=CHOICE)
    def go_back(self, choice):
        path, held = self.backups[choice % len(self.backups)]
        self.back_up()  # as the restore itself does, so that it can be undone
        before, self.live = self.live, held.copy()
        self.live.members = {name for name in held.members if self.role[name]}
        for club in held.clubs:
            owners = {n for n in self.role if (self.club_of[n], self.role[n]) == (club, "owner")}
            if not owners & self.live.members:
                self.live.members |= owners
        said = restore(path)
        for lines, one, other in (
            (said.losses, before, self.live),
            (said.gains, self.live, before),
        ):
            named = {name for name in {*self.role, *one.tokens} if name in " ".join(lines)}
            assert named == (one.members - other.members) | (one.tokens - other.tokens - self.gone)
        for name, browser in self.browsers.items():
            page = browser.get("/account/")
            assert page.status_code == 302 or page.context["user"].name == name

    @invariant()
    def everything_is_as_it_was_last_decided(self):
        found = Member.objects.values_list("user__name", "club__name", "role")
        assert set(found) == {(n, self.club_of[n], self.role[n]) for n in self.live.members}
        assert all(user.check_password(self.password[user.name]) for user in User.objects.all())
        assert set(ApiToken.objects.values_list("label", flat=True)) == self.live.tokens - self.gone
        named = Player.objects.filter(name__startswith="player").values_list("name", flat=True)
        assert set(named) == self.live.players - self.gone
        audiences = dict(Club.objects.values_list("name", "audience"))
        assert audiences == {club: self.audience[club] for club in self.live.clubs}


@pytest.mark.rehearsal
@pytest.mark.django_db(transaction=True)
def test_access_and_privacy_are_always_as_they_were_last_decided(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    empty = backups.take(backups.BEFORE_UPGRADE).replace(tmp_path / "empty")
    runs = os.environ.get("RUNS")
    search = hypothesis_settings(
        max_examples=int(runs or 10), stateful_step_count=30, derandomize=not runs
    )
    run_state_machine_as_test(lambda: Restores(empty), settings=search)

"""Fees at a door where people come, go and change partners, beside a model that only adds up."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

from league.cash_book import services as cash_book
from league.cash_book.queries import book
from league.cash_book.queries.balances import balances
from league.cash_book.queries.periods import choose_period
from league.corrections.services.merging import merge_players
from league.models import Event, Payment
from league.money.queries.prizes import prizes_of
from league.play.checkin.queries.fees import FEE_KINDS, Fee, fees_held, price
from league.play.checkin.services import door, sign_ups, walk_ins
from league.play.events.services import entrants, events
from league.play.rounds.services import draws
from scoring.standings.prizes import PrizeRules
from tests.nights import BY, NAMES, night
from tests.stateful.machine import ANY, Machine, pick, run

NAME = st.sampled_from(NAMES[:10])
PARTNER = st.just("") | NAME
TARIFFS = st.sampled_from(Payment.Tariff.values)
FEES = st.sampled_from([0, 301, 500, 750])


class Money(Machine):
    """The model holds each payment's amount, and each charge's. Money out is below zero."""

    @initialize(of_pairs=st.sampled_from([True, True, False]), places=st.sampled_from([None, 4]))
    def open_the_door(self, of_pairs, places):
        entered = ["Ann & Bob"] if of_pairs else ["Ann", "Bob"]
        details = {"format": "round-robin"} if of_pairs else {"format": "random"}
        details |= {"prizes": PrizeRules(fee=501, door_fee=600), "places": places}
        self.event_id = night(self.club, entered, drawn=0, sign_up_open=True, **details).pk
        sign_ups.sign_up(self.event, "Cat", partner="Dan", by=BY)
        walk_ins.walk_in(self.event, "Eve & Fay", by=BY)
        for which in (0, 2):
            self.take_a_fee(which, Payment.Tariff.AHEAD, alone=False)

    @property
    def event(self):
        return Event.objects.get(pk=self.event_id)

    def stored(self):
        payments = {("payment", p.pk): p.signed_amount for p in self.club.payments.all()}
        return payments | {("charge", c.pk): c.amount for c in self.club.charges.all()}

    def modelled(self, table):
        return [amount or 0 for (kind, _), amount in self.model.items() if kind == table]

    def record(self, call):
        """Make a call that may add payments or charges, and return their amounts."""
        before, added = self.stored(), {}
        self.do(call, undo=lambda: dict.fromkeys(added))
        added |= {key: amount for key, amount in self.stored().items() if key not in before}
        self.model |= added
        return list(added.values())

    def with_row(self, which, service, *args, **options):
        if row := pick(self.event.sign_ups.all(), which):
            self.do(lambda by: service(row, *args, by=by, **options))

    @rule(which=ANY, tariff=TARIFFS, alone=st.booleans())
    def take_a_fee(self, which, tariff, alone):
        event = self.event
        if row := pick(event.sign_ups.all(), which):
            amounts = self.record(lambda by: door.set_paid(row, tariff, alone=alone, by=by))
            assert sum(amount for amount in amounts if amount > 0) <= price(event, tariff)
            assert not amounts or fees_held(event)[row.pk].tariff == tariff
            assert not self.record(lambda by: door.set_paid(row, tariff, alone=alone, by=by))

    @rule(which=ANY, back=st.none() | st.integers(1, 3))
    def give_a_fee_back_and_undo_something_earlier(self, which, back):
        if row := pick(self.event.sign_ups.exclude(payments=None), which):
            held = fees_held(self.event)[row.pk].amount
            assert sum(self.record(lambda by: door.set_paid(row, "", alone=True, by=by))) == -held
            if back:
                self.undo(back)

    @rule(fee=FEES, door_fee=st.none() | FEES)
    def change_the_fee(self, fee, door_fee):
        rules = PrizeRules(fee=fee, door_fee=door_fee)
        self.do(lambda by: events.update_event(self.event, prizes=rules, by=by))

    @rule(name=NAME, partner=PARTNER)
    def sign_up(self, name, partner):
        self.do(lambda by: sign_ups.sign_up(self.event, name, partner=partner, by=by))

    @rule(which=ANY, name=NAME, partner=PARTNER)
    def change_a_sign_up(self, which, name, partner):
        self.with_row(which, sign_ups.change, name=name, partner=partner)

    @rule(which=ANY, service=st.sampled_from([sign_ups.cancel, sign_ups.restore]))
    def cancel_or_restore(self, which, service):
        self.with_row(which, service)

    @rule(which=ANY, service=st.sampled_from([door.check_in, door.check_out]), alone=st.booleans())
    def check_in_or_out(self, which, service, alone):
        self.with_row(which, service, alone=alone)

    @rule(name=NAME, partner=PARTNER, helped=st.booleans())
    def walk_in(self, name, partner, helped):
        if helped:
            typed = " & ".join(filter(None, [name, partner]))
            self.do(lambda by: walk_ins.walk_in(self.event, typed, by=by))
        else:
            self.do(lambda by: walk_ins.check_self_in(self.event, name, partner))

    @rule(which=ANY, name=PARTNER)
    def choose_a_partner(self, which, name):
        self.with_row(which, walk_ins.set_partner, name)

    @rule(which=ANY, name=NAME)
    def send_a_substitute(self, which, name):
        self.with_row(which, walk_ins.substitute, name)

    @rule(which=ANY, name=NAME)
    def change_half_of_a_pair(self, which, name):
        if entrant := pick(self.event.entrants.all(), which):
            line = f"{entrant.players[0]} & {name}"
            self.do(lambda by: entrants.change_pair(entrant, line, by=by))

    @rule(which=ANY)
    def go_home(self, which):
        if entrant := pick(self.event.entrants.all(), which):
            self.do(lambda by: entrants.withdraw(entrant, by=by))

    @precondition(lambda self: len(self.undos) > 8)
    @rule()
    def draw_the_first_round(self):
        event = self.event
        if event.entrants.filter(withdrawn=False).count() * event.side_size >= 4:
            self.do(lambda by: draws.request_round(event, 1, by=by))

    @rule(one=ANY, other=ANY)
    def merge_two_players(self, one, other):
        twin, into = (pick(self.club.players.all(), index) for index in (one, other))
        self.do(lambda by: merge_players(twin, into, by=by))

    @rule(who=ANY, kind=st.sampled_from(["dues", "expense", "charge"]), amount=st.integers(1, 999))
    def write_in_the_cash_book(self, who, kind, amount):
        club, player = self.club, pick(self.club.players.all(), who).pk
        if kind == "charge":
            added = self.record(lambda by: cash_book.charge(club, [player], amount, "Dues", by=by))
        else:
            entry = {"note": "Cards", "player": player}
            added = self.record(lambda by: cash_book.add_entry(club, kind, amount, **entry, by=by))
        assert added == [-amount if kind == "expense" else amount]

    @invariant()
    def no_amount_changes_unless_someone_records_it(self):
        assert self.stored() == {key: sum_ for key, sum_ in self.model.items() if sum_ is not None}

    @invariant()
    def the_money_in_is_the_money_out_plus_what_is_held(self):
        amounts, year = (
            self.modelled("payment"),
            book.cash_book(self.club, choose_period(self.club)),
        )
        money_in = sum(amount for amount in amounts if amount > 0)
        assert money_in == year.taken == year.paid_out + book.net_total(self.club.payments.all())
        assert year.carried_forward == sum(amounts)

    @invariant()
    def every_fee_is_in_the_pot_and_is_held_for_someone_who_shows_as_paid(self):
        event = self.event
        fees = sum(p.signed_amount for p in self.club.payments.filter(kind__in=FEE_KINDS))
        held = fees_held(event).values()
        assert prizes_of(event, private=True)["takings"] == fees == sum(fee.amount for fee in held)
        assert all(fee.amount >= 0 and (fee.tariff or fee == Fee()) for fee in held)

    @invariant()
    def the_members_owe_what_was_charged_less_their_dues(self):
        dues = sum(payment.amount for payment in self.club.payments.filter(kind="dues"))
        assert sum(each.owes for each in balances(self.club)) == sum(self.modelled("charge")) - dues

    @invariant()
    def each_person_is_entered_once_and_their_fee_counts_for_their_own_entrant(self):
        playing = list(self.event.entrants.filter(withdrawn=False))
        entered = Counter(player for entrant in playing for player in entrant.players)
        assert set(entered.values()) <= {1}
        for entrant in playing:
            assert {row.player for row in entrant.sign_ups.all()} <= set(entrant.players)


def test_the_money_always_adds_up(db):
    run(Money)

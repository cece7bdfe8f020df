"""People from a file, put on an event's list in the file's order."""

from league.core.errors import Invalid
from league.core.services.history import record
from league.core.services.transactions import batches_with_progress
from league.imports.services.plans import Plan, Report, Step, abridged_list
from league.limits import MAX_CONTACT_LENGTH, MAX_SIGN_UPS
from league.models import Event, SignUp
from league.play.checkin.queries.people import People, Person, name_of
from league.play.checkin.services import sign_ups
from league.readers.records import SignUpRecord
from league.text.history_actions import Action
from scoring.wording import counted

SIGN_UPS_IN_A_TRANSACTION = 20


def consider(plan: Plan, report: Report) -> None:
    """Report what storing the file would add."""
    _work_out_changes(plan, report)


def store(plan: Plan, report: Report, step: Step) -> None:
    event, new = _work_out_changes(plan, report)
    for batch, share in batches_with_progress(new, SIGN_UPS_IN_A_TRANSACTION):
        with step(share):
            # Read again, as phones may have signed up meanwhile.
            people = People(event)
            for party in batch:
                if not any(map(people.is_listed_elsewhere, party)):
                    sign_ups.book(party, party[0].contact)
            record(event, Action.IMPORTED, by=plan.by, name=plan.name, shown=share == 1)


def _work_out_changes(plan: Plan, report: Report) -> tuple[Event, list[list[SignUp]]]:
    event, read = plan.event, plan.contents
    assert event is not None
    records = read.sign_ups or tuple(map(SignUpRecord, read.players))
    if event.sign_ups.count() + len(records) > MAX_SIGN_UPS:
        raise Invalid(f"An event’s list holds at most {MAX_SIGN_UPS:,} names.", "file")
    has_sides = event.chosen_side_size > 1
    if not has_sides and any(each.partner for each in records):
        why = "draws its partners by lot" if event.draws_partners else "is not for fixed pairs"
        report.doubts.append(f"{event} {why}, so partners are left out.")
    people, taken = People(event), set[Person]()
    new, names, known, couples = [], [], [], []
    for each in records:
        party = sign_ups.new_party(event, each.name, each.partner if has_sides else "")
        party[0].contact, typed = each.contact[:MAX_CONTACT_LENGTH], name_of(party)
        listed = [people.who(row) in taken or people.is_listed_elsewhere(row) for row in party]
        if len(party) > event.chosen_side_size:
            couples.append(typed)
        if all(listed):
            known.append(typed)
        elif any(listed):
            report.doubts.append(
                f"One of {typed} is listed with someone else, so they are left out."
            )
        else:
            taken.update(map(people.who, party))
            new.append(party)
            names.append(typed)
    if couples:
        report.doubts.append(f"Each of these is read as two people: {abridged_list(couples)}.")
    if new:
        report.added.append(f"{counted(len(new), 'sign-up')} for {event}: {abridged_list(names)}.")
    if known:
        report.matched.append(f"On the list already: {abridged_list(known)}.")
    # A sign-up is no player until the door says so, so a likely match can wait until then.
    likely = people.book.likely(read.players)
    report.near_misses |= {name: player.full_name for name, player in likely.items()}
    report.url = event.get_absolute_url()
    return event, new

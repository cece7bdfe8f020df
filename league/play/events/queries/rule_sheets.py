"""An event's settings in words: the game's rules, and then how this event is run and ranked."""

from collections.abc import Sequence

from league.models import Event
from league.pairing.options import TableSize
from scoring import Layout
from scoring.league_sheet import league_sheet
from scoring.rules_sheet import rules_sheet
from scoring.sentences import Lines, Section, Sentence, aside, on_sheet, rule, rule_if
from scoring.standings import Absence, criteria
from scoring.standings.prize_sheet import prize_sheet
from scoring.standings.prizes import PrizeRules
from scoring.wording import counted

_LAYOUTS = {
    TableSize.FOUR: (Layout.FOUR_HANDED,),
    TableSize.FOUR_OR_THREE: (Layout.FOUR_HANDED, Layout.THREE_HANDED),
    TableSize.SIX: (Layout.SIX_HANDED,),
}
_ABSENCES = {
    Absence.NOTHING: "A missed round counts for nothing.",
    Absence.LOSS: "A missed round counts as a loss.",
    Absence.REMOVED: "Anyone who leaves early is taken out of the standings.",
    Absence.ERASED: "Anyone who leaves early is taken out, and so is every result against them.",
}


def event_rules(event: Event) -> tuple[Section, ...]:
    """Return the sections of the event's rules sheet, which players read."""
    sections = [*game_sections(event), *running_sections(event)]
    if prizes := event.pot_holder.prizes:
        sections += money_sections(event, prizes)
    return on_sheet(sections)


def game_sections(event: Event) -> tuple[Section, ...]:
    """Return the rules of a game, at the event's sizes of table."""
    layouts = _LAYOUTS[event.options.tables]
    return rules_sheet(event.rules, layouts, singles=event.kind.is_singles)


def running_sections(event: Event) -> list[Section]:
    """Return how the event is run and ranked. It need not have been saved."""
    if event.match_rules:
        sections = league_sheet(event.match_rules, has_table=event.is_division)
    else:
        lines = [*_seating(event), *_timing(event), *_credits(event)]
        sections = [Section.of("Rounds and sit-outs", lines)]
    if event.season and event.season.pairs_league and not event.ends_season:
        sections.append(event.season.pairs_league.section)
    if not event.is_bracket:
        sections.append(ranking_section(event.rank_by))
    return sections


def money_sections(event: Event, prizes: PrizeRules) -> list[Section]:
    currency, singles = event.club.currency, event.kind.is_singles
    return prize_sheet(prizes, currency, entrant=event.entrant_noun, singles=singles)


def ranking_section(rank_by: Sequence[str]) -> Section:
    """Return the order of a table, with what each of its rules means."""
    first, *tie_breaks = order = criteria(rank_by)
    said = f"The standings go by {first.label}."
    if tie_breaks:
        said += f" Ties go by {', then '.join(each.label for each in tie_breaks)}."
    return Section.of(
        "Ranking and tie-breaks",
        [
            rule(said, "rank_by"),
            "Any who stay level share a place, or play off.",
            *(Sentence(each.label.capitalize(), worth=each.explanation) for each in order),
        ],
    )


def _seating(event: Event) -> Lines:
    options, heeded = event.options, event.kind.options
    rounds = counted(event.planned_rounds, "round")
    if event.pk is None and event.rounds_follow_format:
        rounds = "as many rounds as it needs"
    yield rule(f"{event.get_format_display()}, over {rounds}.", "rounds", "format")
    yield from event.seating_rules
    if "tables" in heeded:
        yield aside(f"{options.tables.label}.", "tables")
    if event.kind.side_options:
        yield aside(f"A side is {counted(event.side_size, 'player')}.", "tables")
        yield rule_if(
            event.draws_partners,
            "Partners are drawn by lot before the first round, and then stay together.",
            "People choose their partners.",
            "partners",
        )
    if "partner_games" in heeded:
        games = counted(options.partner_games, "game")
        yield aside(f"Each player has {games} with each partner.", "partner_games")
    if "groups" in heeded:
        yield aside(f"They play in {counted(options.groups, 'group')}.", "groups")
    if "seeded" in heeded and not event.draws_partners:
        order = "in the order listed, best first" if options.seeded else "by lot"
        yield aside(f"They are seeded {order}.", "seeded")
    if event.carries_points:
        yield "Everyone starts with the points that they had in the stage before."
    yield rule_if(
        options.best_of > 1,
        f"A match is the best of {options.best_of} games.",
        "A match is one game.",
        "best_of",
    )
    if "team_pairs" in heeded:
        pairs = counted(options.team_pairs, "pair")
        yield rule(f"A team is {pairs}. Each plays one game in a round.", "team_pairs")
        if event.credits.bye_wins:
            yield "A bye is a win for each of the team’s pairs."
    if event.pk and event.entrants.filter(handicap__gt=0).exists():
        yield "A side with a handicap starts each game on those points. Partners average theirs."


def _timing(event: Event) -> Lines:
    options = event.options
    minutes = counted(options.minutes or 0, "minute")
    said = [f"A round lasts {minutes}. Games end when time is called."] if options.minutes else []
    if options.break_minutes:
        rest = counted(options.break_minutes, "minute")
        said.append(f"There is a break of {rest} between rounds.")
    yield rule_if(said, " ".join(said), "There is no clock.", "minutes", "break_minutes")
    # These two need a phone at each table.
    if options.autopilot:
        yield aside("Autopilot starts each round when the last table is in.", "autopilot")
    elif not event.club.uses_paper:
        yield aside("You start each round yourself, with no autopilot.", "autopilot")
    if options.confirm_scores:
        yield aside("The other side confirms a table’s final score.", "confirm_scores")
    elif not event.club.uses_paper:
        yield aside("A table’s final score needs no confirming.", "confirm_scores")


def _credits(event: Event) -> Lines:
    credits = event.credits
    if not event.is_bracket:
        yield rule(credits.sit_out_rule, "sit_out", "sit_out_points", "bye_wins")
        yield rule(_ABSENCES[credits.absence], "absence")
    forfeit = credits.forfeit_points
    if forfeit is None:
        forfeit = event.rules.target or event.rules.hands
    yield rule(f"If a side forfeits, the other wins and scores {forfeit}.", "forfeit_points")

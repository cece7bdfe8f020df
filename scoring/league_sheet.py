"""A pub league's rules in plain English, written from its settings."""

from scoring.league_rules import DecidedBy, LeagueRules
from scoring.sentences import Lines, Section, aside, rule, rule_if
from scoring.wording import counted


def league_sheet(league: LeagueRules, *, has_table: bool = True) -> list[Section]:
    """Return the rules of a match and, unless it is a cup's, of the table."""
    sections = [Section.of("A match", _match(league)), Section.of("Line-ups", _line_ups(league))]
    if has_table:
        sections.append(Section.of("League points", _points(league)))
        sections.append(Section.of("Walkovers, withdrawals and late cards", _defaults(league)))
        sections.append(Section.of("The table", _table(league)))
    return sections


def _match(league: LeagueRules) -> Lines:
    yield rule(
        f"A team is {counted(league.pairs, 'pair')}, and a match is {league.match_length}.",
        *("pairs", "games", "first_to", "any_length"),
    )
    yield "The home pairs stay at their tables, and the visitors move on after each game."
    yield rule(f"{league.decided_by.label} wins the match.", "decided_by")
    yield rule_if(
        league.halved_games,
        "A drawn game is half a game to each team.",
        "Games are never halved.",
        "halved_games",
    )
    checks = "must confirm" if league.confirmation else "need not confirm"
    yield aside(f"The other captain {checks} a match card.", "confirmation")


def _line_ups(league: LeagueRules) -> Lines:
    yield rule_if(
        league.drawn_line_ups,
        "Who plays with whom is drawn on the night.",
        "Captains choose who plays with whom.",
        "drawn_line_ups",
    )
    yield rule_if(
        league.least_squad,
        f"A team registers at least {counted(league.least_squad, 'player')}.",
        "A team may register any number of players.",
        "least_squad",
    )
    yield rule_if(
        league.least_registered,
        f"At least {league.least_registered} of the {league.players} must be registered.",
        "Nobody need be registered to play.",
        "least_registered",
    )
    yield rule_if(
        league.signing,
        "A player who is with no team may sign on the night.",
        "Playing for a team does not sign a player on.",
        "signing",
    )
    yield rule_if(
        league.most_borrowed is not None,
        f"A player may be borrowed {counted(league.most_borrowed or 0, 'time')} at most.",
        "A player may be borrowed any number of times.",
        "most_borrowed",
    )


def _points(league: LeagueRules) -> Lines:
    yield rule(
        f"A win scores {league.win} in the table, a draw {league.draw} and a loss {league.loss}.",
        *("win", "draw", "loss"),
    )
    yield rule_if(
        league.per_game,
        f"Each game won is worth {league.per_game} more.",
        "A game won is worth nothing more.",
        "per_game",
    )
    unit = "point" if league.decided_by is DecidedBy.POINTS else "game"
    margin = counted(league.narrow_margin, unit)
    yield rule_if(
        league.narrow_loss,
        f"Losing by {margin} or fewer is worth {league.narrow_loss} more.",
        "A narrow loss is worth nothing more.",
        *("narrow_loss", "narrow_margin"),
    )


def _defaults(league: LeagueRules) -> Lines:
    points = "a win’s" if league.walkover_points is None else league.walkover_points
    yield rule(
        f"A walkover is {league.games_for_a_walkover}–0, with {points} points.",
        *("walkover_games", "walkover_points"),
    )
    yield rule(f"When a team withdraws, {league.withdrawal.label.lower()}.", "withdrawal")
    yield rule_if(
        league.unfulfilled,
        f"A team that does not fulfil a match loses {counted(league.unfulfilled, 'point')}.",
        "A team that does not fulfil a match loses no points.",
        "unfulfilled",
    )
    yield rule_if(
        league.late_card,
        f"A late card costs {league.late_payer.label.lower()} "
        f"{counted(league.late_card, 'point')}.",
        "A late card costs nothing.",
        *("late_card", "late_payer"),
    )


def _table(league: LeagueRules) -> Lines:
    yield rule_if(
        league.split_season,
        "Each half of the season has its own table, and their winners play off.",
        "One table covers the whole season.",
        "split_season",
    )
    if league.promoted:
        moving = counted(league.promoted, "team goes", "teams go")
        yield aside(f"{moving} up, and down, between two divisions.", "promoted")
    else:
        yield aside("No team goes up or down.", "promoted")
    published = "are" if league.weekly_highs else "are not"
    yield aside(f"Each week’s highest and lowest pair {published} published.", "weekly_highs")

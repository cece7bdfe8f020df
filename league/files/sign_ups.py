"""Who is coming, as a form's export lists them."""

import re
from dataclasses import replace

from league.files import cells
from league.files.headings import Table
from league.files.records import SignUpRecord
from league.files.report import Report
from league.files.rosters import ROSTER, name_in

SIGN_UPS = replace(
    ROSTER,
    fields={
        "timestamp": "timestamp",
        "partner": r"(?!.*\b(mail|email|phone|need|want|have)\b).*\bpartners?\b.*",
        "email": "email",
        "phone": f"(your )?({cells.PHONE_HEADING})|contact",
        **ROSTER.fields,
    },
)
_NOBODY = re.compile(
    r"(?i)no(ne|body| one| partner)?|(i )?(need|want|looking)\b.*|any(one)?|single|solo|not sure"
)


def read_sign_up_rows(table: Table, report: Report) -> tuple[SignUpRecord, ...]:
    entries, records = list(table.entries(report)), []
    numbers = table.data().get(table.columns.get("phone", -1), [])
    phones = cells.with_their_zeros(numbers, report)
    for entry in entries:
        with report.reading(entry.number):
            partner = entry["partner"].rstrip(".")
            alone = cells.is_blank(partner) or _NOBODY.fullmatch(partner)
            contacts = (entry["email"] if "@" in entry["email"] else "", phones.get(entry["phone"]))
            records.append(
                SignUpRecord(
                    cells.name(name_in(entry), "name"),
                    "" if alone else cells.name(entry["partner"], "partner"),
                    ", ".join(filter(None, contacts)),
                )
            )
    return tuple(records)

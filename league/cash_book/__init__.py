"""The club’s cash book: money in and out, dues, and what each member owes."""

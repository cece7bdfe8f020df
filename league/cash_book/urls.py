"""Routes for the cash book."""

from django.urls import path

from league.cash_book import api, views
from league.http.routes import Routes

routes = Routes(
    club=[
        path("cash-book/", views.book, name="cash-book"),
        path("cash-book/workbook/", views.download, name="cash-workbook"),
        path("cash-book/new/", views.new_entry, name="new-cash-entry"),
        path("cash-book/<int:payment_id>/", views.line, name="cash-line"),
        path("balances/", views.members_balances, name="balances"),
        path("balances/<int:player_id>/", views.member_balance, name="member-balance"),
        path("charges/new/", views.new_charge, name="new-charge"),
        path("charges/<int:charge_id>/cancel/", views.cancel_charge, name="cancel-charge"),
    ],
    api=[
        path("cash-book/", api.CashBook.as_view()),
        path("cash-book/workbook/", api.CashWorkbook.as_view()),
        path("balances/", api.Balances.as_view()),
        path("charges/", api.Charges.as_view()),
        path("charges/<int:charge_id>/", api.OneCharge.as_view()),
    ],
)

"""An event's money: entry fees, fines, the side pot and prizes."""

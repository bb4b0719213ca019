//! `Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (0.25€/0.50€) - 2026/01/02 03:04:05 UTC`

use super::{Dialect, Site, Uncalled};

pub const DIALECT: Dialect = Dialect {
    after_stack: ")",
    marks_absent_seats: false,
    is_total_after_rake: true,
    uncalled: Uncalled::Collected,
    ..Dialect::usual(Site::Winamax, "Winamax Poker - ")
};

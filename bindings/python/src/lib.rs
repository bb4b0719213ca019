//! The native part of the Python package. It converts arguments and calls the library, and
//! `python/riverrank` gives the library's reports their classes.

mod amounts;
mod batch;
mod betting;
mod cards;
mod combos;
mod convert;
mod dealt_hand;
mod equity;
mod errors;
mod flops;
mod hand;
mod history;
mod indexer;
mod postflop;
mod preflop;
mod range;
mod range_forms;
mod requests;
mod setup;
mod solve;
mod table;
mod view;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        batch::{categories_by_strength, category_names, equity_batch, evaluate_batch},
        betting::{Betting, Legal},
        cards::{Deck, format_cards, parse_cards},
        combos::{class_matrix, combo_equities, equity_matrix, hand_strengths},
        dealt_hand::DealtHand,
        equity::equity,
        flops::{FlopStudy, flop_subset},
        hand::{MadeHand, evaluate},
        history::{HandFiles, Record},
        indexer::{Indexer, flops},
        postflop::Solver,
        preflop::PreflopSolution,
        range::{Range, class_names, combo_index, combo_names},
        requests::{
            air_poker, air_poker_hands, canonical, describe_range, evaluate_partial, icm,
            push_fold, solve,
        },
        solve::Position,
        table::Table,
        view::View,
    };
}

//! Results as SVG pictures. Users' text in them stays text, and is never markup.

mod conditions;
mod distributions;
#[cfg(feature = "serde")]
mod flops;
mod heat_map;
mod next_cards;
mod preflop;
mod results;
mod strategy;
mod svg;

pub use distributions::equity_distributions;
#[cfg(feature = "serde")]
pub use flops::flop_chart;
pub use heat_map::{heat_map, results_grid};
pub use next_cards::next_cards_chart;
pub use preflop::{preflop_charts, push_fold_charts, push_fold_grids};
pub use results::running_results;
pub use strategy::strategy_grid;

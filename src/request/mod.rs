//! One request for each question. A request holds its defaults, checks itself, and gives a
//! [report](crate::report). The program, Python and JavaScript only fill one in, and show the result.
//!
//! ```
//! use riverrank::request;
//!
//! let options = serde_json::json!({"alice": "AcQd", "bob": "KhJh", "ante": 10, "stack": 10});
//! let request: request::Solve = request::read(options)?;
//! let report = request.run(&|_| std::ops::ControlFlow::Continue(()))?;
//! assert_eq!(serde_json::to_value(report)?["value"], "557855/23782");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A field has the name of the program's flag, and its doc comment is that flag's help. A method that
//! takes `notes` adds to them what the user should know, such as range text that may not mean what its
//! writer expects.

mod amounts;
mod equity;
mod equity_batch;
mod filter;
mod flops;
mod hands;
mod locks;
mod postflop;
mod preflop;
mod range;
mod read;
mod replay;
mod review;
mod rules;
mod solve;
mod tournament;
#[cfg(test)]
mod typescript;
mod values;

pub use amounts::{Amounts, Stacks};
pub use equity::{Equity, EquityAnswer};
pub use equity_batch::EquityBatch;
pub use flops::Flops;
pub use hands::Hands;
pub use locks::read_locks;
pub use postflop::{Accuracy, Postflop, SolveFrom};
pub use preflop::Preflop;
pub use range::DescribeRange;
pub use read::{Value, read};
pub use replay::{Audit, Replay};
pub use review::{Review, Reviewer};
pub use rules::Rules;
pub use solve::{AirPoker, Evaluate, Solve};
pub use tournament::{Icm, PushFold, PushFoldAnswer};
pub use values::*;

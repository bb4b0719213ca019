//! One spot on many flops: weighted subsets of the flops, their textures, and the means over them.
//!
//! ```
//! let subset = riverrank::flops::subset(10)?;
//! let total: f64 = subset.iter().map(|flop| flop.weight).sum();
//! assert!(subset.len() == 10 && (total - 1.0).abs() < 1e-9);
//! # Ok::<(), riverrank::Error>(())
//! ```
//!
//! With the `files` feature, `request::Flops` makes a `Study`, which solves each flop and reports.

mod fit;
#[cfg(all(feature = "files", feature = "system"))]
mod folder;
mod list;
#[cfg(feature = "files")]
mod study;
mod texture;

#[cfg(all(feature = "files", feature = "system"))]
pub use folder::Folder;
pub use list::{WeightedFlop, read_list, subset};
#[cfg(feature = "files")]
pub use study::{FlopResult, Study};
pub use texture::Texture;

//! The native part of the Python package. `python/riverrank` gives its results their classes.

mod batch;
mod convert;
mod equity;
mod hand;
mod solve;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::evaluate_batch, equity::equity, hand::MadeHand, hand::evaluate, solve::solve,
    };
}

//! Lists multisets of ranks. `build.rs` and the library both use it.

/// Every list of `size` ranks, lowest first, with no rank more than `most_alike` times.
pub fn multisets(size: usize, lowest_rank: u8, most_alike: usize) -> Vec<Vec<u8>> {
    let mut lists: Vec<Vec<u8>> = vec![Vec::new()];
    for length in 0..size {
        let mut longer = Vec::new();
        for list in &lists {
            for rank in list.last().copied().unwrap_or(lowest_rank)..13 {
                if length < most_alike || list[length - most_alike] != rank {
                    longer.push([list.as_slice(), &[rank]].concat());
                }
            }
        }
        lists = longer;
    }
    lists
}

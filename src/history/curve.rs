//! A player's running result, for the graph.

use std::iter;

/// A curve is thinned to at most this many points.
const MAX_POINTS: usize = 1024;

/// The actual result, the all-in adjusted one, and the actual one at showdowns, to the precision that a
/// picture needs.
pub(crate) type Point = [f32; 3];

/// Hands with no time come first, in the order added, and take no room. The rest are kept, to be sorted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Curve {
    untimed: RunningTotal,
    timed: Vec<(u32, Point)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct RunningTotal {
    hands: u64,
    sums: [f64; 3],
    /// The total after every `2^halvings` hands.
    points: Vec<Point>,
    halvings: u32,
}

impl Curve {
    pub fn add(&mut self, timestamp: Option<i64>, hand: Point) {
        match timestamp {
            Some(timestamp) => self.timed.push((timestamp.clamp(0, u32::MAX.into()) as u32, hand)),
            None => self.untimed.add(hand),
        }
    }

    /// The hands played, and the running result by then.
    #[cfg_attr(not(any(feature = "serde", feature = "svg")), allow(dead_code))]
    pub fn points(&self) -> Vec<(u64, Point)> {
        let (mut total, mut order) =
            (self.untimed.clone(), Vec::from_iter(0..self.timed.len() as u32));
        order.sort_by_key(|&at| self.timed[at as usize].0);
        order.into_iter().for_each(|at| total.add(self.timed[at as usize].1));
        let points = iter::once(Point::default()).chain(total.points.iter().copied());
        let kept = (0..).zip(points).map(|(index, point)| (index << total.halvings, point));
        kept.chain([(total.hands, total.point())]).collect()
    }
}

impl RunningTotal {
    fn point(&self) -> Point {
        self.sums.map(|sum| sum as f32)
    }

    fn add(&mut self, hand: Point) {
        self.hands += 1;
        iter::zip(&mut self.sums, hand).for_each(|(sum, result)| *sum += f64::from(result));
        if self.hands.is_multiple_of(1 << self.halvings) {
            self.points.push(self.point());
        }
        if self.points.len() == MAX_POINTS {
            self.points = self.points.iter().copied().skip(1).step_by(2).collect();
            self.halvings += 1;
        }
    }
}

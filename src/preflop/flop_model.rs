//! What a flop is worth: a linear model of one hand's share of the pot against another.
//!
//! The hand in position gets its all-in equity plus an *edge*, and the other hand gets the rest. The edge is a
//! sum of products: a coefficient, a *term* of the two hands, and a *term* of the pot. Every term of the pot is
//! 0 when no chips are behind, which leaves plain equity. A share may pass 1 or 0, since later bets count.
//!
//! `examples/flop_model/` fits the coefficients to this library's postflop solves. What is public here is for it.

use std::sync::{LazyLock, OnceLock};

use super::classes::{self, ByClass, CLASSES, Matchups, OPPOSING_HANDS, by_class};
use crate::Rank;
use crate::equity::ClassMatrix;
use crate::error::Error;
use crate::progress::{Progress, UNWATCHED};
use crate::range::HandClass;
use crate::tree::Player;

/// The ratios of stack to pot at which the model is worked out. Between two, it is interpolated.
const KNOTS: [f64; 10] = [0.0, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 150.0];

/// A term of the pot rises from 0 to 1 as the stacks grow, and is half way at one of these ratios of stack to pot.
const HALF_DEPTHS: [f64; 4] = [0.4, 2.0, 12.0, 1.5];

/// About how far the weakest hand's equity against a random one is below a half.
const EQUITY_SPREAD: f64 = 0.15;

const POT_TERMS: usize = 6;

/// Nobody, or either player with an open or with a later raise.
const RAISERS: usize = 5;

/// What the model knows of a pot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pot {
    /// The smaller stack behind, over the pot.
    pub stack_to_pot: f64,
    /// Who raised last, if one of the two did.
    pub raiser: Option<Player>,
    /// Whether that was a 3-bet or more.
    pub is_reraised: bool,
}

impl Pot {
    /// Its terms: three of the depth alone, and three of who raised.
    pub fn terms(self) -> Vec<f64> {
        let [low, high] = self
            .knots()
            .map(|(knot, weight)| self.terms_at(knot).into_iter().map(move |term| weight * term));
        low.zip(high).map(|(low, high)| low + high).collect()
    }

    fn terms_at(self, knot: usize) -> Vec<f64> {
        let [shallow, middle, deep, role] =
            HALF_DEPTHS.map(|half| KNOTS[knot] / (KNOTS[knot] + half));
        let lead = self.raiser.map_or(0.0, |it| if it == Player::Ip { 1.0 } else { -1.0 });
        let reraised = f64::from(self.is_reraised);
        vec![shallow, middle, deep, role * lead, role * reraised, role * reraised * lead]
    }

    /// The knots on either side, with their weights.
    fn knots(self) -> [(usize, f64); 2] {
        let ratio = self.stack_to_pot.min(KNOTS[KNOTS.len() - 1]);
        let high = KNOTS.partition_point(|&knot| knot < ratio).max(1);
        let weight = (ratio - KNOTS[high - 1]) / (KNOTS[high] - KNOTS[high - 1]);
        [(high - 1, 1.0 - weight), (high, weight)]
    }
}

/// What the model knows of one hand. The last is its strength.
fn features(matrix: &ClassMatrix, class: HandClass) -> Vec<f64> {
    let [high, low] = [class.high(), class.low()].map(|rank| rank as i32);
    let [ace, king, nine] = [Rank::Ace, Rank::King, Rank::Nine].map(|rank| rank as i32);
    let [top, bottom] = [high, low].map(|rank| f64::from(rank) / 12.0);
    let over_nine = |rank: i32| f64::from((rank - nine).max(0)) / 5.0;
    let is_in_straight =
        |first: i32, rank: i32| (first..first + 5).contains(&rank) || (first, rank) == (-1, ace);
    let straights =
        (-1..9).filter(|&it| is_in_straight(it, high) && is_in_straight(it, low)).count() as f64
            / 4.0;
    let [is_ace, is_king] = [ace, king].map(|rank| f64::from(high == rank));
    let connected = f64::from((4 - high + low).max(0)) / 3.0;

    let of_pair = [1.0, top, top * top * top, (2.0 * top - 1.0).max(0.0), is_ace, is_king];
    let of_suited = [1.0, top, is_ace, straights];
    let of_unpaired = [
        top,
        bottom,
        is_ace,
        is_king,
        over_nine(high),
        over_nine(low),
        f64::from(low == king),
        connected,
        straights,
    ];
    let only_if = |holds: bool, features: &[f64]| {
        Vec::from_iter(features.iter().map(|it| it * f64::from(holds)))
    };
    let won = |other| {
        f64::from(matrix.matchups(class, other)) * matrix.equity(class, other).unwrap_or_default()
    };
    let equity = HandClass::all().map(won).sum::<f64>()
        / (class.combo_count() as f64 * f64::from(OPPOSING_HANDS));
    [
        only_if(class.is_pair(), &of_pair),
        only_if(class.is_suited(), &of_suited),
        only_if(!class.is_pair(), &of_unpaired),
        vec![(equity - 0.5) / EQUITY_SPREAD],
    ]
    .concat()
}

/// A set of coefficients, ready for a solve.
pub struct FlopModel {
    matrix: &'static ClassMatrix,
    /// How fast the pot grows after the flop: see [`rake`](Self::rake).
    growth: f64,
    /// For each class in position and each other, the edge for each term of the pot.
    edges: Vec<[f64; POT_TERMS]>,
    equities: Matchups,
    ties: Matchups,
    multiway_bonuses: ByClass,
    /// By class.
    features: Vec<Vec<f64>>,
    /// By raiser, knot and player, once they are needed.
    shares: [[[OnceLock<Matchups>; 2]; KNOTS.len()]; RAISERS],
}

impl FlopModel {
    /// The model whose coefficients are built in.
    pub fn fitted(progress: Progress<'_>) -> Result<&'static Self, Error> {
        static MODEL: LazyLock<FlopModel> =
            LazyLock::new(|| FlopModel::new(include_str!("../../data/flop-model.txt")));
        classes::matrix(progress).map(|_| &*MODEL)
    }

    /// From text with a line for the growth, one for each class's multiway bonus (see `terminal.rs`), and then one for
    /// each term of two hands, with a coefficient for each term of the pot. Those that are missing are 0, and `#` starts a
    /// comment.
    pub fn new(text: &str) -> Self {
        let numbers = |line: &str| -> Vec<f64> {
            line.split_whitespace().map(|it| it.parse().expect("it is a number")).collect()
        };
        let mut lines = text.lines().filter(|line| !line.starts_with('#')).map(numbers);
        let (growth, bonuses) =
            (lines.next().map_or(0.0, |it| it[0]), lines.next().unwrap_or_default());
        let multiway_bonuses = by_class(|class| bonuses.get(class).map_or(0.0, |&it| it as f32));
        let rows: Vec<_> = lines.collect();
        let matrix = classes::matrix(UNWATCHED).expect("nothing can stop it");
        let equities =
            Matchups::new(matrix, |own, other| matrix.equity(own, other).unwrap_or_default());
        let ties = Matchups::new(matrix, |own, other| matrix.ties(own, other));
        let features = HandClass::all().map(|class| features(matrix, class)).collect();
        let (edges, shares) = Default::default();
        let model =
            Self { matrix, growth, edges, equities, ties, multiway_bonuses, features, shares };
        let edges = |(ip, oop)| {
            let mut edges = [0.0; POT_TERMS];
            for (term, row) in model.hand_terms(ip, oop).iter().flatten().zip(&rows) {
                edges.iter_mut().zip(row).for_each(|(edge, it)| *edge += term * it);
            }
            edges
        };
        let pairs = HandClass::all().flat_map(|ip| HandClass::all().map(move |oop| (ip, oop)));
        Self { edges: pairs.map(edges).collect(), ..model }
    }

    /// The terms of two hands, in three groups. The first change sign if the hands change places, so they say what
    /// a hand is worth in either. The others say what position is worth: to any hand, and then to these.
    pub fn hand_terms(&self, ip: HandClass, oop: HandClass) -> [Vec<f64>; 3] {
        let lead = 2.0 * self.matrix.equity(ip, oop).unwrap_or_default() - 1.0;
        let [first, second] = [ip, oop].map(|class| &self.features[usize::from(class.index())]);
        let strengths = first[first.len() - 1] * second[second.len() - 1];
        let share_a_rank =
            [ip.high(), ip.low()].iter().any(|rank| [oop.high(), oop.low()].contains(rank));
        let are_pairs = f64::from(ip.is_pair() && oop.is_pair());
        // A lead is worth more when both hands are apt to put chips in.
        let stakes = [
            1.0,
            lead * lead,
            f64::from(share_a_rank),
            are_pairs,
            strengths,
            strengths * strengths,
        ];
        let (mut of_hands, mut of_position) = (stakes.map(|it| it * lead).to_vec(), Vec::new());
        for (a, b) in first.iter().zip(second) {
            of_hands.extend([a - b, lead * (a + b)]);
            of_position.extend([a + b, lead * (a - b)]);
        }
        [of_hands, vec![1.0, lead * lead], of_position]
    }

    /// The share of the pot, less the rake, that the hand in position gets.
    pub fn share(&self, pot_terms: &[f64], ip: HandClass, oop: HandClass) -> f64 {
        let at = usize::from(ip.index()) * CLASSES + usize::from(oop.index());
        let edge: f64 = self.edges[at].iter().zip(pot_terms).map(|(edge, it)| edge * it).sum();
        self.matrix.equity(ip, oop).unwrap_or_default() + edge
    }

    /// The mean rake of a pot that sees a flop, from the rake of the pot as it is and the cap.
    ///
    /// The pot grows to over g times its size with a chance of `growth` / g, a Pareto tail. So its mean size,
    /// up to the multiple m at which the cap or the stacks run out, is 1 + `growth` × ln m.
    pub fn rake(&self, stack_to_pot: f64, uncapped: f64, cap: Option<f64>) -> f64 {
        let cap = cap.unwrap_or(f64::INFINITY);
        let most = (1.0 + 2.0 * stack_to_pot).min(cap / uncapped).max(1.0);
        (uncapped * (1.0 + self.growth * libm::log(most))).min(cap)
    }

    pub(super) fn multiway_bonuses(&self) -> &ByClass {
        &self.multiway_bonuses
    }

    pub(super) fn ties(&self) -> &Matchups {
        &self.ties
    }

    pub(super) fn equities(&self) -> &Matchups {
        &self.equities
    }

    /// A player's shares at the knots on either side of a pot, with their weights.
    pub(super) fn shares(&self, pot: Pot, player: Player) -> [(&Matchups, f32); 2] {
        let raiser = pot.raiser.map_or(0, |it| 1 + it as usize + 2 * usize::from(pot.is_reraised));
        pot.knots().map(|(knot, weight)| {
            let shares = self.shares[raiser][knot][player as usize].get_or_init(|| {
                let terms = pot.terms_at(knot);
                Matchups::new(self.matrix, |own, other| match player {
                    Player::Ip => self.share(&terms, own, other),
                    Player::Oop => 1.0 - self.share(&terms, other, own),
                })
            });
            (shares, weight as f32)
        })
    }
}

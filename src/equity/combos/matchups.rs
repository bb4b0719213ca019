//! Every match-up of two combos at once, by counting ranks first and then correcting for flushes.
//!
//! With flushes ignored, the runouts that one combo wins against another depend only on the ranks, of
//! which a combo has 91 pairs. At most one suit can make flushes on a board, and what it changes depends
//! only on the ranks and on which cards are of that suit, so a combo has 338 *shapes*. The wins are then
//! a sum of five table entries: one by ranks, and one by shapes for each suit. Suits with the same cards
//! gone share a table.
//!
//! # Example
//!
//! On 2h 7h 9c 3s, by ranks AK wins 6 rivers against QQ. In hearts, AhKh has the shape "both suited" and
//! QsQd "neither", and nine hearts turn a loss into a win. No other suit makes a flush, so it wins 15.

use super::parallel::{Counter, count};
use super::street::{HOLE_CARDS, LiveCombo, Street, choose, subsets};
use crate::cpu::Backend;
use crate::eval::keys::rank_key;
use crate::eval::multisets::multisets;
use crate::progress::{Cancelled, Meter, Progress};
use crate::{CardSet, Rank, Suit};

const FLUSH_CARDS: usize = 5;
const MIN_SUITED_ON_BOARD: usize = 3;

/// The 16-bit numbers in a 256-bit vector. Lists of strengths are padded to whole vectors.
const LANES: usize = 16;

/// The results of all match-ups among some combos.
pub(super) struct Matchups {
    by_ranks: Wins,
    /// Suits that are alike share one.
    corrections: Vec<Wins>,
}

impl Matchups {
    pub fn new(
        street: &Street,
        combos: &[LiveCombo],
        backend: Backend,
        progress: Progress<'_>,
    ) -> Result<Self, Cancelled> {
        let known = |suit: Suit| (street.board.ranks_in(suit), street.deck.ranks_in(suit));
        let mut distinct: Vec<Suit> = Vec::new();
        for suit in Suit::ALL {
            if distinct.iter().all(|&other| known(other) != known(suit)) {
                distinct.push(suit);
            }
        }
        let stages = 1.0 + distinct.len() as f64;
        let in_stage = |stage: usize| move |done: f64| progress((stage as f64 + done) / stages);
        let lowest_rank = street.tables.rules.lowest_rank;

        let shapes = Shapes::new(combos, &[None]);
        let tasks = multisets(street.to_come(), lowest_rank, Suit::ALL.len());
        let counts = ByRanks { street, shapes: &shapes.list };
        let counts =
            count(&counts, &tasks, backend, &Meter::new(&in_stage(0), tasks.len() as f64))?;
        let by_ranks = Wins { shapes, counts };

        let mut corrections = Vec::new();
        for (at, &suit) in distinct.iter().enumerate() {
            let alike = Suit::ALL.into_iter().filter(|&other| known(other) == known(suit));
            let shapes = Shapes::new(combos, &alike.map(Some).collect::<Vec<_>>());
            let suited = street.board.of_suit(suit).len() + street.to_come();
            let offsuit =
                (0..=street.to_come()).filter(|size| size + MIN_SUITED_ON_BOARD <= suited);
            let tasks: Vec<Vec<u8>> =
                offsuit.flat_map(|size| multisets(size, lowest_rank, size)).collect();
            let progress = in_stage(1 + at);
            let counts = Flushes { street, suit, shapes: &shapes.list };
            let counts =
                count(&counts, &tasks, backend, &Meter::new(&progress, tasks.len() as f64))?;
            corrections.push(Wins { shapes, counts });
        }
        Ok(Self { by_ranks, corrections })
    }

    /// The runouts that one combo wins and loses against each in the list given. They mean nothing
    /// where the two share a card.
    pub fn results(&self, first: usize) -> Vec<[i64; 2]> {
        let mut results = vec![[0; 2]; self.by_ranks.shapes.places[0].len()];
        for table in [&self.by_ranks].into_iter().chain(&self.corrections) {
            table.add_row(first, &mut results);
        }
        results
    }
}

/// A combo as one suit sees it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    /// Lowest first.
    ranks: [u8; 2],
    /// A bit for each rank that it holds in the suit.
    suited: u16,
}

impl Shape {
    fn key(self) -> u32 {
        self.ranks.into_iter().map(rank_key).sum()
    }

    fn offsuit_cards(self, rank: u8) -> usize {
        let all = self.ranks.iter().filter(|&&own| own == rank).count();
        all - usize::from(self.suited >> rank & 1)
    }
}

struct Shapes {
    list: Vec<Shape>,
    /// For each suit given, and each combo, its shape's place in `list`.
    places: Vec<Vec<usize>>,
}

impl Shapes {
    /// The shapes of `combos` in each of `suits`. With no suit, a shape has only its ranks.
    fn new(combos: &[LiveCombo], suits: &[Option<Suit>]) -> Self {
        let in_suit = |&suit: &Option<Suit>| {
            combos.iter().map(move |combo| {
                let mut ranks = combo.cards.rank_list();
                ranks.sort_unstable();
                Shape { ranks, suited: suit.map_or(0, |suit| combo.cards.ranks_in(suit)) }
            })
        };
        let mut list: Vec<Shape> = suits.iter().flat_map(in_suit).collect();
        list.sort_unstable();
        list.dedup();
        let place = |shape: Shape| list.partition_point(|&other| other < shape);
        let places = suits.iter().map(|suit| in_suit(suit).map(place).collect()).collect();
        Self { list, places }
    }
}

/// A square table of the runouts that one shape wins against another.
struct Wins {
    shapes: Shapes,
    counts: Vec<i64>,
}

impl Wins {
    /// Adds the entries of one combo against every combo, for each suit that shares this table.
    fn add_row(&self, first: usize, results: &mut [[i64; 2]]) {
        let side = self.shapes.list.len();
        for places in &self.shapes.places {
            let first = places[first];
            for ([wins, losses], &second) in results.iter_mut().zip(places) {
                *wins += self.counts[first * side + second];
                *losses += self.counts[second * side + first];
            }
        }
    }
}

/// The ways to deal a multiset of ranks from some cards, for any two shapes that hold some of them.
///
/// A shape's code has a digit for each rank of the multiset: how many it holds. A digit has room for
/// both players' hole cards, so two codes add without a carry, and their sum stands for the match-up.
struct Ways {
    codes: Vec<usize>,
    by_sum_of_codes: Vec<i64>,
}

impl Ways {
    fn new(ranks: &[u8], cards: CardSet, shapes: &[Shape]) -> Self {
        let (mut codes, mut ways) = (vec![0; shapes.len()], vec![1]);
        for copies in ranks.chunk_by(|a, b| a == b) {
            let (rank, place_value) = (copies[0], ways.len());
            for (code, shape) in codes.iter_mut().zip(shapes) {
                *code += place_value * shape.offsuit_cards(rank);
            }
            let available = cards.of_rank(Rank::ALL[usize::from(rank)]).len();
            let mut longer = Vec::with_capacity((HOLE_CARDS + 1) * place_value);
            for held in 0..=HOLE_CARDS {
                let factor = choose(available.saturating_sub(held), copies.len());
                longer.extend(ways.iter().map(|ways| ways * factor));
            }
            ways = longer;
        }
        Self { codes, by_sum_of_codes: ways }
    }

    #[inline(always)]
    fn get(&self, first: usize, second: usize) -> i64 {
        self.by_sum_of_codes[self.codes[first] + self.codes[second]]
    }
}

fn key_of(cards: CardSet) -> u32 {
    cards.unordered().map(|card| rank_key(card.rank().index())).sum()
}

/// Counts wins as if no flush were possible. A task is the ranks of a runout.
struct ByRanks<'a> {
    street: &'a Street,
    shapes: &'a [Shape],
}

impl Counter for ByRanks<'_> {
    type Task = Vec<u8>;
    type Scratch = Vec<i64>;

    const TASKS_PER_CHUNK: usize = 128;

    fn len(&self) -> usize {
        self.shapes.len().pow(2)
    }

    #[inline(always)]
    fn add(&self, ranks: &Vec<u8>, row: &mut Vec<i64>, wins: &mut [i64]) {
        let Street { tables, board, deck } = *self.street;
        let key = key_of(board) + ranks.iter().copied().map(rank_key).sum::<u32>();
        let strengths: Vec<i64> =
            self.shapes.iter().map(|shape| tables.non_flush(key + shape.key()).into()).collect();
        let ways = Ways::new(ranks, deck, self.shapes);
        // Shapes of one code share a row of ways, which makes the inner loop one over plain slices.
        let (mut order, side) = (Vec::from_iter(0..self.shapes.len()), self.shapes.len());
        order.sort_unstable_by_key(|&shape| ways.codes[shape]);
        for alike in order.chunk_by(|&a, &b| ways.codes[a] == ways.codes[b]) {
            row.clear();
            row.extend((0..side).map(|second| ways.get(alike[0], second)));
            for &first in alike {
                let (own, against) = (strengths[first], strengths.iter().zip(&*row));
                for (wins, (&other, &ways)) in wins[first * side..].iter_mut().zip(against) {
                    *wins += ways & -i64::from(own > other);
                }
            }
        }
    }
}

/// Counts what one suit's flushes add to the wins. A task is the ranks of a runout's offsuit
/// cards, and takes every choice of suited cards that completes them.
struct Flushes<'a> {
    street: &'a Street,
    suit: Suit,
    shapes: &'a [Shape],
}

/// One shape's strengths on [`LANES`] runouts. Both are the greatest number where it holds a suited card
/// of the runout, so that flushes change nothing there.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Strengths {
    by_ranks: [i16; LANES],
    actual: [i16; LANES],
}

impl Counter for Flushes<'_> {
    type Task = Vec<u8>;
    type Scratch = Vec<Vec<Strengths>>;

    const TASKS_PER_CHUNK: usize = 1;

    fn len(&self) -> usize {
        self.shapes.len().pow(2)
    }

    #[inline(always)]
    fn add(&self, offsuit: &Vec<u8>, strengths: &mut Vec<Vec<Strengths>>, wins: &mut [i64]) {
        let Street { board, deck, .. } = *self.street;
        let suited_count = self.street.to_come() - offsuit.len();
        let suited = subsets(deck.of_suit(self.suit), suited_count);
        self.find_strengths(offsuit, &suited, strengths);

        let on_board = board.of_suit(self.suit).len() + suited_count;
        let has_flush = |shape: Shape| shape.suited.count_ones() as usize + on_board >= FLUSH_CARDS;
        let ways = Ways::new(offsuit, deck - deck.of_suit(self.suit), self.shapes);
        let side = self.shapes.len();
        for first in 0..side {
            for second in 0..first {
                let ways = ways.get(first, second);
                if ways != 0 && (has_flush(self.shapes[first]) || has_flush(self.shapes[second])) {
                    let [won, lost] = change(&strengths[first], &strengths[second]);
                    wins[first * side + second] += ways * won;
                    wins[second * side + first] += ways * lost;
                }
            }
        }
    }
}

impl Flushes<'_> {
    /// Each shape's strengths on the runouts of `offsuit` ranks and each `suited` set.
    #[inline(always)]
    fn find_strengths(
        &self,
        offsuit: &[u8],
        suited: &[CardSet],
        strengths: &mut Vec<Vec<Strengths>>,
    ) {
        let (tables, board) = (*self.street.tables, self.street.board);
        let key = key_of(board) + offsuit.iter().copied().map(rank_key).sum::<u32>();
        let boards: Vec<(u32, u16)> = suited
            .iter()
            .map(|&cards| (key + key_of(cards), (board | cards).ranks_in(self.suit)))
            .collect();
        strengths.resize(self.shapes.len(), Vec::new());
        for (shape, strengths) in self.shapes.iter().zip(strengths) {
            let own_key = shape.key();
            strengths.clear();
            strengths.resize(boards.len().div_ceil(LANES), Strengths::default());
            for (at, &(key, suited)) in boards.iter().enumerate() {
                let (Strengths { by_ranks, actual }, at) = (&mut strengths[at / LANES], at % LANES);
                let blocked = i16::MAX * i16::from(suited & shape.suited != 0);
                let without_flush = tables.non_flush(key + own_key);
                by_ranks[at] = blocked | without_flush as i16;
                actual[at] =
                    blocked | without_flush.max(tables.flush(suited | shape.suited)) as i16;
            }
        }
    }
}

/// How much flushes add to the first shape's wins, and to its losses.
#[inline(always)]
fn change(first: &[Strengths], second: &[Strengths]) -> [i64; 2] {
    // No sum comes near overflow. Wrapping arithmetic spares a debug build the checks.
    let (mut wins, mut losses) = ([0i16; LANES], [0i16; LANES]);
    for (first, second) in first.iter().zip(second) {
        let [a, b, c, d] = [&first.actual, &second.actual, &first.by_ranks, &second.by_ranks];
        for at in 0..LANES {
            wins[at] =
                wins[at].wrapping_add((a[at] > b[at]).into()).wrapping_sub((c[at] > d[at]).into());
            losses[at] = losses[at]
                .wrapping_add((b[at] > a[at]).into())
                .wrapping_sub((d[at] > c[at]).into());
        }
    }
    // One sum takes both: the losses are in its high half.
    let both = wins.iter().zip(losses).map(|(&won, lost)| i32::from(won) + (i32::from(lost) << 16));
    let sum = both.fold(0, i32::wrapping_add);
    [(sum as i16).into(), ((sum + 0x8000) >> 16).into()]
}

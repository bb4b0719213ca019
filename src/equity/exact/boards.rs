//! Counts how the boards fall for one group of match-ups.

use std::array::from_fn;

use super::groups::{Class, SuitCase};
use super::seat::{SeatHands, is_flush};
use super::shape::Shape;
use crate::equity::outcome::{Outcome, best_of};
use crate::equity::{MAX_PLAYERS, table::Table};
use crate::eval::omaha;
use crate::{Category, Rank};

/// What is being counted. For a category, [`Outcome::high`] holds its number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    Pot,
    Category(usize),
}

/// A number of boards for each outcome.
pub(super) type Counts = Vec<(Outcome, i64)>;

/// A number of boards for each of eight kinds.
type Lanes = [i32; LANES];
const LANES: usize = 8;

/// How a board comes out if nobody has a flush.
#[derive(Clone, Copy)]
struct Kind {
    outcome: Outcome,
    /// Whether the best hand is one that only a straight flush would beat.
    beats_flush: bool,
}

pub(super) struct Boards<'a> {
    table: &'a Table,
    shape: &'static Shape,
    /// The strongest flush that is not a straight flush, and the weakest that is.
    best_plain_flush: u16,
    least_straight_flush: u16,
    seats: Vec<SeatHands>,
    /// The cards of each rank that no player holds.
    in_deck: [i32; 13],
    /// The ways to deal each of the shape's nodes.
    ways: Vec<i32>,
    best: Vec<u16>,
    codes: Vec<u32>,
    /// Kind 0 stands for the multisets that cannot be dealt.
    kinds: Vec<Kind>,
    kind_by_code: Vec<u16>,
    kind_by_multiset: Vec<u16>,
    /// For each eight kinds and each set of ranks: the ways to fill the board around that set, as
    /// if the deck had one card less of every rank. That card is the flush suit's.
    fillings: Vec<Lanes>,
    /// The fewest other cards whose sets are not yet in `fillings`.
    filled: usize,
}

impl<'a> Boards<'a> {
    pub fn new(table: &'a Table) -> Self {
        let shape = Shape::get(table.to_come(), table.tables.rules.lowest_rank);
        let seats = table.seats.len();
        Self {
            table,
            shape,
            best_plain_flush: table.tables.strengths_of(Category::Flush).end - 1,
            least_straight_flush: table.tables.strengths_of(Category::StraightFlush).start,
            seats: vec![SeatHands::default(); seats],
            in_deck: [0; 13],
            ways: vec![1; shape.nodes.len()],
            best: Vec::new(),
            codes: Vec::new(),
            kinds: Vec::new(),
            kind_by_code: vec![0; 2 << (seats.max(4) << usize::from(table.game.has_low()))],
            kind_by_multiset: vec![0; shape.keys.len()],
            fillings: Vec::new(),
            filled: 0,
        }
    }

    #[inline(always)]
    pub fn start_group(&mut self, classes: &[&Class]) {
        let table = self.table;
        self.in_deck = Rank::ALL.map(|rank| table.deck.of_rank(rank).len() as i32);
        for (seat, class) in classes.iter().enumerate() {
            class.ranks.iter().for_each(|&rank| self.in_deck[usize::from(rank)] -= 1);
            self.seats[seat].set_ranks(table, self.shape, &class.ranks);
        }
        let choices: [[i32; 8]; 16] =
            from_fn(|rank| from_fn(|copies| choose(self.in_deck[rank % 13], copies)));
        let ways = self.ways.as_mut_slice();
        for (at, node) in self.shape.nodes.iter().enumerate().skip(1) {
            ways[at] = ways[usize::from(node.parent)]
                * choices[usize::from(node.rank % 16)][usize::from(node.copies % 8)];
        }
    }

    /// Counts every board as if it gave nobody a flush.
    #[inline(always)]
    pub fn count_without_flushes(&mut self, question: Question) -> Counts {
        let seat_bits = self.seats.len().max(4);
        self.find_codes(question, seat_bits);
        self.kinds.clear();
        self.kinds.push(Kind { outcome: Outcome { high: 0, low: 0 }, beats_flush: false });
        // Four sums for each kind, so that neighbouring additions do not wait for each other.
        let mut sums: Vec<[i32; 4]> = vec![[0; 4]];
        let mut codes_seen = Vec::new();
        let ways = &self.ways[self.ways.len() - self.codes.len()..];
        for (at, ((&code, &ways), slot)) in
            self.codes.iter().zip(ways).zip(&mut self.kind_by_multiset).enumerate()
        {
            let kind = &mut self.kind_by_code[code as usize];
            if *kind == 0 && ways != 0 {
                *kind = self.kinds.len() as u16;
                self.kinds.push(Kind {
                    outcome: Outcome {
                        high: (code >> 1) as u16 & ((1 << seat_bits) - 1),
                        low: (code >> 1 >> seat_bits) as u16,
                    },
                    beats_flush: code & 1 == 1,
                });
                codes_seen.push(code);
                sums.push([0; 4]);
            }
            *slot = *kind;
            sums[usize::from(*kind)][at % 4] += ways;
        }
        codes_seen.into_iter().for_each(|code| self.kind_by_code[code as usize] = 0);

        self.fillings.clear();
        self.fillings.resize(self.kinds.len().div_ceil(LANES) * self.shape.set_count(), [0; LANES]);
        self.filled = 0;
        self.kinds
            .iter()
            .zip(sums)
            .skip(1)
            .map(|(kind, sums)| (kind.outcome, sums.iter().sum::<i32>().into()))
            .collect()
    }

    /// Packs each multiset's kind into a number: the low's winners, above the high's or the
    /// category, above a bit for beating a flush.
    #[inline(always)]
    fn find_codes(&mut self, question: Question, seat_bits: usize) {
        self.codes.clear();
        self.codes.resize(self.shape.keys.len(), 0);
        match question {
            Question::Pot => {
                if self.table.game.has_low() {
                    self.mark_winners(1 + seat_bits, |seat| &seat.lows);
                }
                self.mark_winners(1, |seat| &seat.strengths);
            }
            Question::Category(seat) => {
                self.best.clone_from(&self.seats[seat].strengths);
                for (code, &strength) in self.codes.iter_mut().zip(&self.best) {
                    *code = (self.table.tables.category(strength.max(1)) as u32) << 1;
                }
            }
        }
        let best_plain_flush = self.best_plain_flush;
        self.codes
            .iter_mut()
            .zip(&self.best)
            .for_each(|(code, &best)| *code |= u32::from(best > best_plain_flush));
    }

    /// Sets a bit of each code for each seat with the best of `hands`, and leaves that in `best`.
    #[inline(always)]
    fn mark_winners(&mut self, first_bit: usize, hands: impl Fn(&SeatHands) -> &[u16]) {
        // Starting from 1, a seat with no low is never among the best.
        self.best.clear();
        self.best.resize(self.codes.len(), 1);
        for seat in &self.seats {
            self.best.iter_mut().zip(hands(seat)).for_each(|(best, &hand)| *best = hand.max(*best));
        }
        for (bit, seat) in (first_bit..).zip(&self.seats) {
            for ((code, best), hand) in self.codes.iter_mut().zip(&self.best).zip(hands(seat)) {
                *code |= u32::from(hand == best) << bit;
            }
        }
    }

    /// Moves the boards on which this suit gives someone a flush to their true outcomes.
    #[inline(always)]
    pub fn correct_for_flushes(&mut self, question: Question, case: SuitCase) -> Counts {
        let table = self.table;
        let (mut held, mut slots) = ([0u16; MAX_PLAYERS], case.slots);
        for (held, SeatHands { ranks, .. }) in held.iter_mut().zip(&self.seats) {
            *held = ranks
                .iter()
                .enumerate()
                .map(|(slot, rank)| ((slots >> slot) as u16 & 1) << rank)
                .sum();
            slots >>= ranks.len();
        }
        let on_board = table.board.ranks_in(case.suit);
        let gone = held
            .iter()
            .fold(table.tables.deck().ranks() & !table.deck.ranks_in(case.suit), |gone, held| {
                gone | held
            });
        // A rank that the suit has lost has one more card in the others than `fillings` allows for.
        let spares = (0..13).map(|rank| 1u16 << rank).filter(|bit| gone & bit != 0);
        let mut extras = vec![0];

        let mut counts = Counts::new();
        for others in 0..self.shape.sets.len() {
            let suited_on_board = on_board.count_ones() + (table.to_come() - others) as u32;
            let has_flush = |&seat: &usize| {
                is_flush(table, held[seat].count_ones(), suited_on_board)
                    && (question == Question::Pot || question == Question::Category(seat))
            };
            let seats: Vec<usize> = (0..self.seats.len()).filter(has_flush).collect();
            if seats.is_empty() {
                break;
            }
            self.fill(others);
            let (tables, is_omaha) = (*table.tables, table.game.is_omaha());
            let least_straight_flush = self.least_straight_flush;
            let flush = |seat: usize, suited: u16| {
                if is_omaha {
                    omaha::flush(held[seat], on_board | suited)
                } else {
                    tables.flush(held[seat] | on_board | suited)
                }
            };
            let with_category =
                |(best, winners): (u16, u16)| (winners, best >= least_straight_flush);
            match seats[..] {
                [a] => self.move_flushes(question, others, gone, &extras, &mut counts, |suited| {
                    with_category((flush(a, suited), 1 << a))
                }),
                [a, b] => {
                    self.move_flushes(question, others, gone, &extras, &mut counts, |suited| {
                        let (first, second) = (flush(a, suited), flush(b, suited));
                        with_category((
                            first.max(second),
                            u16::from(first >= second) << a | u16::from(second >= first) << b,
                        ))
                    })
                }
                _ => self.move_flushes(question, others, gone, &extras, &mut counts, |suited| {
                    let mut strengths = [0; MAX_PLAYERS];
                    seats.iter().for_each(|&seat| strengths[seat] = flush(seat, suited));
                    with_category(best_of(&strengths))
                }),
            }
            let grown = extras.iter().filter(|extra| extra.count_ones() as usize == others);
            let grown: Vec<u16> = grown
                .flat_map(|&extra| {
                    spares.clone().filter(move |&bit| bit > extra).map(move |bit| extra | bit)
                })
                .collect();
            extras.extend(grown);
        }
        counts
    }

    /// Corrects for the boards with exactly `others` cards outside the suit. `judge` gives, for the
    /// suited ranks, the seats with the best flush and whether it is a straight flush.
    #[inline(always)]
    fn move_flushes(
        &self,
        question: Question,
        others: usize,
        gone: u16,
        extras: &[u16],
        counts: &mut Counts,
        judge: impl Fn(u16) -> (u16, bool),
    ) {
        let (sets, places) = (&self.shape.sets[others], &self.shape.places[..1 << 13]);
        // Listed without a branch, since which sets the deck can deal is hard to predict.
        let (mut possible, mut possible_count) = ([0u16; 2048], 0);
        for (at, &suited) in (0..).zip(&sets.masks) {
            possible[possible_count % 2048] = at;
            possible_count += usize::from(suited & gone == 0);
        }
        for (fillings, kinds) in
            self.fillings.chunks(self.shape.set_count()).zip(self.kinds.chunks(LANES))
        {
            let mut by_verdict: Vec<((u16, bool), Lanes)> = Vec::new();
            let (mut verdict, mut sum) = ((0, false), [0; LANES]);
            let mut bank = |verdict: (u16, bool), sum: Lanes| match by_verdict
                .iter_mut()
                .find(|entry| entry.0 == verdict)
            {
                Some(entry) => entry.1 = add(entry.1, sum),
                None => by_verdict.push((verdict, sum)),
            };
            for &at in &possible[..possible_count] {
                let (suited, own) =
                    (sets.masks[usize::from(at)], fillings[sets.start + usize::from(at)]);
                let now = judge(suited);
                if now != verdict {
                    bank(verdict, sum);
                    (verdict, sum) = (now, [0; LANES]);
                }
                sum = add(sum, own);
                for extra in &extras[1..] {
                    sum = add(
                        sum,
                        fillings[usize::from(places[usize::from((suited | extra) % (1 << 13))])],
                    );
                }
            }
            bank(verdict, sum);

            for ((winners, straight), sums) in by_verdict {
                let high = match (question, straight) {
                    (Question::Pot, _) => winners,
                    (_, true) => Category::StraightFlush as u16,
                    (_, false) => Category::Flush as u16,
                };
                for (kind, boards) in kinds
                    .iter()
                    .zip(sums)
                    .filter(|(kind, boards)| *boards != 0 && (straight || !kind.beats_flush))
                {
                    count(counts, kind.outcome, -i64::from(boards));
                    count(counts, Outcome { high, ..kind.outcome }, boards.into());
                }
            }
        }
    }

    /// Works out `fillings` for the sets that leave room for this many other cards, if need be.
    #[inline(always)]
    fn fill(&mut self, others: usize) {
        if others < self.filled {
            return;
        }
        self.filled = others + 1;
        let (sets, set_count) = (&self.shape.sets[others], self.shape.set_count());
        let (fillings, kinds) = (self.fillings.as_mut_slice(), self.kind_by_multiset.as_slice());
        for (ranks, multisets) in &sets.fillings {
            let ways_of =
                |alike: &[u8]| choose(self.in_deck[usize::from(alike[0])] - 1, alike.len());
            let ways: i32 = ranks.chunk_by(|a, b| a == b).map(ways_of).product();
            for (place, &multiset) in (sets.start..).zip(multisets) {
                let kind = usize::from(kinds[usize::from(multiset)]);
                fillings[kind / LANES * set_count + place][kind % LANES] += ways;
            }
        }
    }
}

/// The binomial coefficient, continued below 0. There `fillings` is wrong on its own, but the
/// spare cards make up for it exactly, as C(n + 1, k) = C(n, k) + C(n, k − 1) holds for every n.
fn choose(cards: i32, count: usize) -> i32 {
    (0..count as i32).fold(1, |ways, taken| ways * (cards - taken) / (taken + 1))
}

#[inline(always)]
fn add(a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| a[lane] + b[lane])
}

fn count(counts: &mut Counts, outcome: Outcome, boards: i64) {
    match counts.iter_mut().find(|entry| entry.0 == outcome) {
        Some(entry) => entry.1 += boards,
        None => counts.push((outcome, boards)),
    }
}

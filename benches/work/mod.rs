//! The work that both the criterion benchmarks and the peer benchmarks time.

use std::hint::black_box;

use riverrank::air_poker::BestHands;
use riverrank::equity::{self, Equity, Method};
use riverrank::solver::{Betting, Spot};
use riverrank::{Card, CardSet, Fraction, Hand, Pattern, Strength};

pub const RANDOM_HANDS: usize = 1_000_000;
pub const ALL_HANDS: u64 = 133_784_560;

/// 7,463 for each hand, less the sum of their Cactus Kev numbers.
const SUM_OF_ALL_STRENGTHS: u64 = 7463 * ALL_HANDS - 547_965_983_972;

pub fn random_hands<const N: usize>() -> Vec<[Card; N]> {
    random_hands_from(0)
}

/// A million hands of the cards from this number up.
pub fn random_hands_from<const N: usize>(lowest: usize) -> Vec<[Card; N]> {
    let mut rng = fastrand::Rng::with_seed(N as u64);
    let mut deck = Card::ALL[lowest..].to_vec();
    let deal = |_| {
        (0..N).for_each(|at| deck.swap(at, rng.usize(at..52 - lowest)));
        std::array::from_fn(|at| deck[at])
    };
    (0..RANDOM_HANDS).map(deal).collect()
}

pub fn sum(strengths: &[Strength]) -> u64 {
    strengths.iter().map(|strength| u64::from(strength.get())).sum()
}

/// The strengths by the `phf` maps, against which the hot path is checked.
pub fn by_pattern<const N: usize>(hands: &[[Card; N]]) -> Vec<Strength> {
    let rank =
        |cards: &[Card; N]| Pattern::of(cards.iter().copied().try_fold(Hand::new(), Hand::with)?);
    hands.iter().map(|cards| rank(cards).unwrap().strength()).collect()
}

#[inline(never)]
pub fn one_call_each<const N: usize>(hands: &[[Card; N]]) -> u64 {
    hands.iter().map(|cards| u64::from(riverrank::evaluate(cards).unwrap().get())).sum()
}

/// Visits all seven-card hands in nested loops, and sums what `rank` makes of each.
#[inline(always)]
pub fn nested_loops<H: Copy, C: Copy>(
    deck: &[C; 52],
    empty: H,
    with: impl Fn(H, C) -> H,
    rank: impl Fn(H) -> u16,
) -> u64 {
    let mut sum = 0;
    for a in 0..46 {
        let hand = with(empty, deck[a]);
        for b in a + 1..47 {
            let hand = with(hand, deck[b]);
            for c in b + 1..48 {
                let hand = with(hand, deck[c]);
                for d in c + 1..49 {
                    let hand = with(hand, deck[d]);
                    for e in d + 1..50 {
                        let hand = with(hand, deck[e]);
                        for f in e + 1..51 {
                            let hand = with(hand, deck[f]);
                            for &last in &deck[f + 1..] {
                                sum += u64::from(rank(with(hand, last)));
                            }
                        }
                    }
                }
            }
        }
    }
    sum
}

#[inline(never)]
pub fn all_hands_in_order() {
    let with = |hand: Hand, card| hand.with(card).unwrap();
    let sum = nested_loops(black_box(&Card::ALL), Hand::new(), with, |hand| {
        hand.strength().unwrap().get()
    });
    assert_eq!(sum, SUM_OF_ALL_STRENGTHS);
}

#[inline(never)]
pub fn all_hands_in_order_unchecked() {
    let deck = Card::ALL.map(|card| Hand::new().with(card).unwrap());
    // SAFETY: the loops add seven different cards of the deck.
    let with = |hand: Hand, card| unsafe { hand.join_unchecked(card) };
    let sum =
        nested_loops(black_box(&deck), Hand::new(), with, |hand| hand.strength().unwrap().get());
    assert_eq!(sum, SUM_OF_ALL_STRENGTHS);
}

#[inline(never)]
pub fn all_hands_by_completion() {
    let mut sum = 0;
    black_box(Hand::new()).for_each_completion(black_box(CardSet::DECK), |_, strength| {
        sum += u64::from(strength.get())
    });
    assert_eq!(sum, SUM_OF_ALL_STRENGTHS);
}

pub fn big_slick_against_queens(ante: u32, stack: u32) -> Spot {
    Spot::new("AhKh".parse().unwrap(), "QsQd".parse().unwrap(), ante, stack)
}

pub fn preflop_solve() {
    let value = black_box(big_slick_against_queens(50, 50)).solve().unwrap().value();
    assert_eq!(value, Fraction::new(100 * (787_966 - 917_606), 1_712_304) + 100);
}

pub const STRUCTURES: [Betting; 4] = [
    Betting::Contest,
    Betting::FixedLimit { min_bet: 1, cap: 4 },
    Betting::NoLimit { min_bet: 1 },
    Betting::PotLimit { min_bet: 1 },
];

/// A solve with ante 2. Its value must be that of its own best action, which is found apart.
pub fn deep_solve(betting: Betting, stack: u32) -> impl FnMut() {
    let spot = big_slick_against_queens(2, stack).betting(betting);
    let expected = spot.solve().unwrap().start().value();
    move || assert_eq!(black_box(spot).solve().unwrap().value(), expected)
}

/// The best strength for each sum, or 0.
pub fn air_poker_table() -> [u16; 65] {
    let hands = BestHands::new(black_box(CardSet::DECK));
    std::array::from_fn(|sum| hands.get(sum as i64).map_or(0, |hand| hand.strength.get()))
}

pub fn air_poker_by_subsets() -> [u16; 65] {
    let deck =
        black_box(Card::ALL).map(|card| (card, usize::from(card.rank().index() + 1) % 13 + 1));
    let with =
        |(hand, sum): (Hand, usize), at: usize| (hand.with(deck[at].0).unwrap(), sum + deck[at].1);
    let mut best = [0; 65];
    for a in 0..48 {
        let one = with((Hand::new(), 0), a);
        for b in a + 1..49 {
            let two = with(one, b);
            for c in b + 1..50 {
                let three = with(two, c);
                for d in c + 1..51 {
                    let four = with(three, d);
                    for (hand, sum) in (d + 1..52).map(|e| with(four, e)) {
                        best[sum] = hand.strength().unwrap().get().max(best[sum]);
                    }
                }
            }
        }
    }
    best
}

pub struct EquityCase {
    pub name: &'static str,
    pub players: &'static [&'static str],
    pub board: &'static str,
    pub dead: &'static str,
    pub deals: u64,
}

const fn case(name: &'static str, players: &'static [&'static str], deals: u64) -> EquityCase {
    EquityCase { name, players, board: "", dead: "", deals }
}

const CASE_B: &[&str] = &["QQ+,AKs", "22+,A2s+,KTs+,ATo+"];

pub const EQUITY_CASES: [EquityCase; 7] = [
    case("A", &["AhKh", "QsQd"], 1_712_304),
    case("B", CASE_B, 5_866_353_504),
    case("C", &["AA", "random"], 12_585_434_400),
    case("D", &["AK", "QQ", "76s"], 526_369_536),
    EquityCase {
        board: "2c7d9h",
        ..case("E", &["QQ+,AK", "22+,AJs+", "T9s,98s,87s,AQ"], 40_662_090)
    },
    EquityCase { dead: "7c2d", ..case("B with dead cards", CASE_B, 4_465_916_532) },
    case("F", &["random", "random"], 2_781_381_002_400),
];

impl EquityCase {
    pub fn run(&self) -> Equity {
        let spot = equity::Spot::new(black_box(self.players).iter().copied());
        let equity = spot
            .board(self.board.parse().unwrap())
            .dead(self.dead.parse().unwrap())
            .calculate()
            .unwrap();
        assert_eq!((equity.exact, equity.deals), (true, self.deals));
        equity
    }
}

/// Four hole cards and a board, from nine cards each.
#[inline(never)]
pub fn rank_omaha(cards: &[Card; 9]) -> Strength {
    let set = |cards: &[Card]| cards.iter().copied().collect();
    riverrank::omaha::evaluate(set(&cards[..4]), set(&cards[4..])).unwrap()
}

/// The same deals, as a batch takes them.
pub fn holes_and_boards(deals: &[[Card; 9]]) -> (Vec<[Card; 4]>, Vec<[Card; 5]>) {
    deals.iter().map(|&[a, b, c, d, board @ ..]| ([a, b, c, d], board)).unzip()
}

pub const OMAHA_HANDS: [&str; 2] = ["AsAdKsQd", "JhTh9c8c"];

/// The boards that each of [`OMAHA_HANDS`] wins.
pub fn omaha_wins() -> [u64; 2] {
    let equity =
        equity::Spot::new(black_box(OMAHA_HANDS)).game(riverrank::Game::Omaha).calculate().unwrap();
    assert_eq!(equity.deals, 1_086_008);
    [0, 1].map(|seat| equity.players[seat].wins.unwrap())
}

pub const SAMPLES: u64 = 2_000_000;

pub fn sample_random_hands(players: usize) {
    let equity = equity::Spot::new(vec!["random"; players])
        .method(Method::Samples(SAMPLES))
        .calculate()
        .unwrap();
    let first = &equity.players[0];
    assert!((first.equity - 1.0 / players as f64).abs() < 4.0 * first.std_error.unwrap());
}

/// The Pluribus hands if `RIVERRANK_CORPUS` has them, and otherwise our own, many times over.
pub fn hand_histories() -> (&'static str, String) {
    if let Ok(folder) = std::env::var("RIVERRANK_CORPUS") {
        return ("pluribus.phhs", std::fs::read_to_string(folder + "/phh/pluribus.phhs").unwrap());
    }
    let copy = |at: usize| {
        include_str!("../../data/session.phhs")
            .replace("[1]\n", &format!("[{at}1]\n"))
            .replace("[2]\n", &format!("[{at}2]\n"))
    };
    ("copies of session.phhs", (1..=1000).map(copy).collect())
}

/// The number of valid hands.
pub fn replay(text: &str) -> usize {
    let hands = riverrank::history::Reader::split(text).flatten();
    hands.filter(|hand| hand.read().and_then(|record| record.verify()).is_ok()).count()
}

/// Runs `work` with `rayon` held to this many threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

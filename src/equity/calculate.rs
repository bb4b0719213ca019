//! Chooses between counting and sampling, and runs the whole spot and then its breakdowns.

use std::borrow::Borrow;

use super::checked::CheckedSpot;
use super::combos::heads_up;
use super::sample::{self, Until};
use super::{Equity, EquityError, Method, Spot, drawing, exact, showdown};
use crate::cpu::Backend;
use crate::progress::Progress;
use crate::range::HandClass;

/// A hundredth of a percentage point, which is the last digit that people read.
const AUTO_ERROR: f64 = 0.0001;

/// In estimated seconds of one core: the most that [`Method::Auto`] counts exactly, the most that
/// it samples, and the most that [`Method::Exact`] takes on.
const AUTO_EXACT_SECONDS: f64 = 5.0;
const AUTO_SAMPLE_SECONDS: f64 = 24.0;
const MAX_EXACT_SECONDS: f64 = 3600.0;

/// A sampled breakdown has many parts, so each is allowed this many times the error.
const PART_ERROR_FACTOR: u64 = 10;

/// A part gets at least this many deals, if the whole does.
const MIN_PART_DEALS: u64 = 10_000;

/// The parts of a breakdown, each with its card or its class of hand.
type Parts<K> = Vec<(K, CheckedSpot)>;

pub(super) fn calculate(
    spot: &Spot,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Equity, EquityError> {
    let whole = CheckedSpot::new(spot)?;
    let is_plain =
        matches!(spot.method, Method::Auto | Method::Exact) && !spot.by_card && !spot.by_hand;
    if is_plain && let Some(equity) = showdown::run(&whole) {
        return Ok(equity);
    }
    let (mut by_card, mut by_hand) = (Parts::new(), Parts::new());
    if spot.by_card {
        if !matches!(spot.board.len(), 3 | 4) {
            return Err(EquityError::NoNextCard);
        }
        by_card.extend(
            whole.deck.iter().filter_map(|card| Some((card, whole.with_board_card(card)?))),
        );
    }
    if spot.by_hand {
        let part = |class| Some((class, whole.with_first_hand(class)?));
        if !spot.game.has_combos() {
            return Err(EquityError::NoGrid);
        }
        by_hand.extend(HandClass::all().filter_map(part));
    }
    let parts = by_card.iter().map(|(_, part)| part).chain(by_hand.iter().map(|(_, part)| part));
    let sampling = choose_sampling(spot.method, &whole, parts)?;
    let mut runner = Runner::new(spot, sampling, backend, by_card.len() + by_hand.len());

    let stages = f64::from(1 + u8::from(spot.by_card) + u8::from(spot.by_hand));
    let in_stage = |stage: u8| move |done: f64| progress((f64::from(stage) + done) / stages);
    let mut equity = runner.run_whole(&whole, &in_stage(0))?;
    let with_result_so_far = |equity: &Equity, error: EquityError| match error {
        EquityError::Cancelled(_) => EquityError::Cancelled(Some(Box::new(equity.clone()))),
        error => error,
    };
    equity.by_card = runner
        .run_parts(by_card.into_iter().map(|(card, part)| (card, Some(part))), &in_stage(1))
        .map_err(|error| with_result_so_far(&equity, error))?;
    equity.by_hand = runner
        .run_parts(
            by_hand.into_iter().map(|(class, part)| (class, Some(part))),
            &in_stage(1 + u8::from(spot.by_card)),
        )
        .map_err(|error| with_result_so_far(&equity, error))?;
    Ok(equity)
}

/// A breakdown without its whole. There may be too many parts to hold at once, so `part` makes each
/// when it is needed, unless it cannot be dealt.
pub(super) fn calculate_parts<K: Copy>(
    spot: &Spot,
    whole: &CheckedSpot,
    keys: &[K],
    part: impl Fn(K) -> Option<CheckedSpot>,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Vec<(K, Equity)>, EquityError> {
    let sampling = choose_sampling(spot.method, whole, keys.iter().filter_map(|&key| part(key)))?;
    let parts = keys.iter().map(|&key| (key, part(key)));
    Runner::new(spot, sampling, backend, keys.len()).run_parts(parts, progress).map_err(|error| {
        match error {
            // One part's estimate is not the result so far.
            EquityError::Cancelled(_) => EquityError::Cancelled(None),
            error => error,
        }
    })
}

/// How long to sample the whole spot, or `None` to count it and its parts exactly.
fn choose_sampling(
    method: Method,
    whole: &CheckedSpot,
    parts: impl Iterator<Item = impl Borrow<CheckedSpot>>,
) -> Result<Option<Until>, EquityError> {
    let exact_within = |limit: f64| {
        let mut seconds = exact_seconds(whole);
        for part in parts {
            if seconds > limit {
                break;
            }
            seconds += exact_seconds(part.borrow());
        }
        if seconds > limit { Err(EquityError::TooMuchWork(work(whole).deals)) } else { Ok(None) }
    };
    match method {
        Method::Samples(deals @ 2..=1_000_000_000_000) => Ok(Some(Until::Deals(deals))),
        Method::StdError(error @ 0.000_001..=0.5) => Ok(Some(Until::Error(error))),
        Method::Samples(_) | Method::StdError(_) => Err(EquityError::Precision),
        Method::Auto => exact_within(AUTO_EXACT_SECONDS).or(Ok(Some(Until::Error(AUTO_ERROR)))),
        Method::Exact => exact_within(MAX_EXACT_SECONDS),
    }
}

fn exact_seconds(spot: &CheckedSpot) -> f64 {
    heads_up::seconds_if_cheaper(spot).unwrap_or_else(|| work(spot).seconds)
}

fn work(spot: &CheckedSpot) -> exact::Work {
    if spot.game.has_board() { exact::Work::of(spot) } else { drawing::work(spot) }
}

/// Counts every deal, by whichever method is cheaper.
fn run_exact(
    spot: &CheckedSpot,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Equity, EquityError> {
    if !spot.game.has_board() {
        return drawing::run(spot, progress);
    }
    heads_up::seconds_if_cheaper(spot)
        .and_then(|_| heads_up::run(spot, backend, progress))
        .unwrap_or_else(|| exact::run(spot, backend, progress))
}

/// Runs the whole spot and its parts by one method, from one budget of work.
struct Runner {
    sampling: Option<Until>,
    seed: u64,
    backend: Backend,
    seconds_left: f64,
    parts_left: usize,
}

impl Runner {
    fn new(spot: &Spot, sampling: Option<Until>, backend: Backend, parts: usize) -> Self {
        let seconds = if spot.method == Method::Auto { AUTO_SAMPLE_SECONDS } else { f64::INFINITY };
        Self { sampling, seed: spot.seed, backend, seconds_left: seconds, parts_left: parts }
    }

    /// The whole may take half of the budget if there are parts. They share what it leaves.
    fn run_whole(
        &mut self,
        spot: &CheckedSpot,
        progress: Progress<'_>,
    ) -> Result<Equity, EquityError> {
        let budget_share = if self.parts_left == 0 { 1.0 } else { 0.5 };
        self.run(spot, self.sampling, budget_share, progress)
    }

    fn run_parts<K>(
        &mut self,
        parts: impl ExactSizeIterator<Item = (K, Option<CheckedSpot>)>,
        progress: Progress<'_>,
    ) -> Result<Vec<(K, Equity)>, EquityError> {
        let sampling = self.sampling.map(|until| match until {
            Until::Deals(deals) => {
                Until::Deals((deals / PART_ERROR_FACTOR.pow(2)).max(deals.min(MIN_PART_DEALS)))
            }
            Until::Error(error) => Until::Error(error * PART_ERROR_FACTOR as f64),
        });
        let (count, mut results) = (parts.len() as f64, Vec::new());
        for (finished, (key, part)) in parts.enumerate() {
            let budget_share = 1.0 / self.parts_left as f64;
            self.parts_left -= 1;
            let Some(part) = part else { continue };
            let progress = |done: f64| progress((finished as f64 + done) / count);
            match self.run(&part, sampling, budget_share, &progress) {
                Ok(equity) => results.push((key, equity)),
                // Neither the search nor the engine could deal this part.
                Err(EquityError::NoDealFound) if !part.has_deal => {}
                Err(error) => return Err(error),
            }
        }
        Ok(results)
    }

    fn run(
        &mut self,
        spot: &CheckedSpot,
        sampling: Option<Until>,
        budget_share: f64,
        progress: Progress<'_>,
    ) -> Result<Equity, EquityError> {
        let Some(until) = sampling else { return run_exact(spot, self.backend, progress) };
        let mut budget = sample::Budget::new(self.seconds_left.max(0.0) * budget_share);
        let result = sample::run(spot, until, self.seed, self.backend, &mut budget, progress);
        self.seconds_left -= budget.seconds_spent();
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;
    use crate::progress::UNWATCHED;

    #[test]
    #[cfg_attr(target_family = "wasm", ignore = "this target has no threads")]
    fn a_budget_ends_a_run_early_and_alike_on_any_number_of_threads() {
        for players in [&["AX,KK,QQ"; 8][..], &["30%"; 3]] {
            let spot = CheckedSpot::new(&Spot::new(players)).unwrap();
            let on_threads = |threads: usize| {
                let mut runner = Runner {
                    sampling: Some(Until::Error(AUTO_ERROR)),
                    seed: 0,
                    backend: Backend::detect(),
                    seconds_left: 0.03,
                    parts_left: 0,
                };
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| runner.run_whole(&spot, UNWATCHED)).unwrap()
            };
            let equity = on_threads(1);
            assert_eq!(equity, on_threads(3));
            let (share, error) = (equity.players[0].equity, equity.players[0].std_error.unwrap());
            assert!(error > 2.0 * AUTO_ERROR);
            assert!((share - 1.0 / players.len() as f64).abs() < 4.0 * error);
        }
    }

    #[test]
    fn the_sweep_and_the_count_by_ranks_agree_on_every_heads_up_spot() {
        let ranges = ["random", "AK,TT+,98s,7s6s", "AsAd", "JJ+:0.3,A6s+,KQ:0.01,T8"];
        for (game, board, dead) in [
            (Game::Holdem, "Kh7h2c", ""),
            (Game::Holdem, "Th9h8h7h", "2c6h"),
            (Game::Holdem, "AhKhQhJhTh", ""),
            (Game::Holdem, "7c7d7h2c2d", "Ks"),
            (Game::ShortDeck, "9h7h6h", "Kc"),
            (Game::ShortDeckTrips, "9h9c7h6h", ""),
        ] {
            let pairs = ranges.iter().flat_map(|first| ranges.map(|second| [*first, second]));
            for players in pairs.filter(|&players| players != ["AsAd"; 2]) {
                let spot = Spot::new(players).game(game).board(board.parse().unwrap());
                let spot = CheckedSpot::new(&spot.dead(dead.parse().unwrap())).unwrap();
                let swept = heads_up::run(&spot, Backend::detect(), UNWATCHED).unwrap().unwrap();
                let counted = exact::run(&spot, Backend::detect(), UNWATCHED).unwrap();
                assert!(spot.weighted || swept == counted, "{players:?} on {board}");
                assert_eq!(swept.deals, counted.deals);
                for (a, b) in swept.players.iter().zip(&counted.players) {
                    let gaps = [a.equity - b.equity, a.win - b.win, a.tie - b.tie];
                    assert!(gaps.iter().all(|gap| gap.abs() < 1e-12), "{players:?} on {board}");
                }
            }
        }
    }

    #[test]
    fn the_matrix_and_the_count_by_ranks_agree_before_the_flop() {
        for (players, dead) in
            [(["AK,TT+,98s", "QQ+:0.3,A9s+,T8"], "Kh"), (["AK,AA", "KQs,AK"], "")]
        {
            let spot = CheckedSpot::new(&Spot::new(players).dead(dead.parse().unwrap())).unwrap();
            let by_matrix = heads_up::run(&spot, Backend::detect(), UNWATCHED).unwrap().unwrap();
            let counted = exact::run(&spot, Backend::detect(), UNWATCHED).unwrap();
            assert!(by_matrix.deals == counted.deals && (spot.weighted || by_matrix == counted));
            assert!((by_matrix.players[0].tie - counted.players[0].tie).abs() < 1e-12);
        }
    }

    #[test]
    fn a_showdown_equals_the_count_of_its_one_deal() {
        for (seed, &game) in (0..500).zip(Game::ALL.iter().filter(|game| game.has_board()).cycle())
        {
            let mut deck = crate::Deck::new(game.deck(), seed);
            let board = deck.deal_set(5).unwrap();
            let hands = (0..2 + seed % 7).map(|_| deck.deal_set(*game.hole_cards().start()));
            let spot = Spot::new(hands.flatten()).game(game).board(board).categories(seed % 2 == 0);
            let spot = CheckedSpot::new(&spot).unwrap();
            let counted = exact::run(&spot, Backend::detect(), UNWATCHED).unwrap();
            assert_eq!(showdown::run(&spot), Some(counted));
        }
    }

    #[test]
    fn every_back_end_gives_the_same_result_by_every_method() {
        let sampled = Method::Samples(20_000);
        for spot in [
            Spot::new(["AK,55", "QJs,AK:0.5", "7h6h"]).method(Method::Exact),
            Spot::new(["AsAd2s3d", "KhQh4c5c"]).game(Game::OmahaHiLo).method(Method::Exact),
            // Rejection sampling.
            Spot::new(["AK,55:0.5", "20%", "7h6h", "random"]).method(sampled),
            Spot::new(["AsAd2s3d", "random"]).game(Game::OmahaHiLo).method(sampled),
            Spot::new(["AA", "KsQsJh9h8c", "random"]).game(Game::Omaha).method(sampled),
            Spot::new(["AsKs7h6h3d2d", "random"]).game(Game::Omaha).method(sampled),
            // Importance sampling.
            Spot::new(["AX,KK,QQ:0.1"; 7]).method(sampled),
        ] {
            let spot = spot.categories(true).seed(3);
            let expected = spot.calculate().unwrap();
            for backend in Backend::available() {
                assert_eq!(calculate(&spot, backend, UNWATCHED).as_ref(), Ok(&expected));
            }
        }
    }
}

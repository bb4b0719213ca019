//! Heads-up questions about all 1,326 combos at once.

use std::fmt;

use super::hand_strength::{MAX_BINS, hand_strengths};
use super::matrix::Matrix;
use super::street::{HOLE_CARDS, LiveCombo, Street};
use super::sweep::Sweep;
use super::{ClassMatrix, HandStrength};
use crate::cpu::Backend;
use crate::equity::EquityError;
use crate::error::{Error, ensure};
use crate::progress::{Cancelled, Meter, Progress, UNWATCHED};
use crate::range::{Range, board::known_cards};
use crate::{CardSet, Game};

/// The number of the opponent in an error.
const OPPONENT: usize = 2;

/// Exact heads-up results for all 1,326 combos at once, on any board of a two-card game.
///
/// Arrays are in the order of [`Range::combo_index`]. For several opponents, see
/// [`Spot::combo_equities`](crate::equity::Spot::combo_equities).
///
/// ```
/// use riverrank::{equity::AllCombos, range::Range};
///
/// let equities = AllCombos::new().board("Kh7h2c9h4s".parse()?).equities(&"15%".parse()?)?;
/// let equity = |combo: &str| equities[Range::combo_index(combo.parse().unwrap()).unwrap()];
/// assert_eq!(equity("AhQh"), 1.0);
/// assert!(equity("AhKh").is_nan());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct AllCombos<'a> {
    game: Game,
    board: CardSet,
    dead: CardSet,
    progress: Progress<'a>,
    backend: Backend,
}

impl<'a> AllCombos<'a> {
    /// Hold'em before the flop.
    pub fn new() -> Self {
        Self {
            game: Game::Holdem,
            board: CardSet::EMPTY,
            dead: CardSet::EMPTY,
            progress: UNWATCHED,
            backend: Backend::detect(),
        }
    }

    /// Sets the game.
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// Sets the three, four or five cards on the board.
    pub fn board(self, board: CardSet) -> Self {
        Self { board, ..self }
    }

    /// Takes these cards out of the deck.
    pub fn dead(self, dead: CardSet) -> Self {
        Self { dead, ..self }
    }

    /// Reports to a callback that can cancel the work.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Each combo's equity against `opponent`, who is player 2 in an error.
    ///
    /// It is NaN for a combo that cannot be dealt: one with a card that is on the board, dead or not
    /// in the game, or one that shares a card with every hand of the opponent.
    pub fn equities(&self, opponent: &Range) -> Result<Vec<f64>, Error> {
        let (street, combos) = self.street_against(opponent)?;
        Ok(equities(street, &combos, opponent.weights(), self.backend, self.progress)?)
    }

    /// The street and its combos, if the `opponent` can hold one of them.
    fn street_against(&self, opponent: &Range) -> Result<(Street, Vec<LiveCombo>), Error> {
        let street = self.street()?;
        if self.game.deck() != CardSet::DECK {
            let in_deck = opponent.combos().try_for_each(|(cards, _)| self.game.check_deck(cards));
            in_deck.map_err(|error| EquityError::Hand(OPPONENT, error))?;
        }
        let (combos, weights) = (street.combos(|_| true), opponent.weights());
        if combos.iter().all(|combo| weights[usize::from(combo.index)] == 0.0) {
            let error = if opponent.is_empty() { EquityError::Empty } else { EquityError::Blocked };
            return Err(error(OPPONENT).into());
        }
        Ok((street, combos))
    }

    /// The equity of each combo against each other, row by row: `first` against `second` is at
    /// `first * 1326 + second`. It is NaN if the two cannot be dealt together.
    pub fn matrix(&self) -> Result<Vec<f64>, Error> {
        let street = self.street()?;
        Ok(Matrix::new(&street, &street.combos(|_| true), self.backend, self.progress)?.by_combo())
    }

    /// The 169 × 169 matrix of class against class.
    pub fn class_matrix(&self) -> Result<ClassMatrix, Error> {
        let street = self.street()?;
        Ok(Matrix::new(&street, &street.combos(|_| true), self.backend, self.progress)?.by_class())
    }

    /// Each combo's features for card abstraction, with a histogram of 1 to 256 `bins`. A combo that
    /// cannot be dealt has none.
    pub fn hand_strengths(&self, bins: usize) -> Result<Vec<Option<HandStrength>>, Error> {
        self.strengths(self.street()?, None, bins)
    }

    /// The same against a range, in place of a random hand. Its weights are rounded up to millionths of the largest.
    pub fn hand_strengths_against(
        &self,
        opponent: &Range,
        bins: usize,
    ) -> Result<Vec<Option<HandStrength>>, Error> {
        self.strengths(self.street_against(opponent)?.0, Some(opponent), bins)
    }

    fn strengths(
        &self,
        street: Street,
        opponent: Option<&Range>,
        bins: usize,
    ) -> Result<Vec<Option<HandStrength>>, Error> {
        ensure!((1..=MAX_BINS).contains(&bins), Value "bins", "a histogram has 1 to {MAX_BINS} bins, not {bins}");
        Ok(hand_strengths(&street, opponent, bins, self.backend, self.progress)?)
    }

    fn street(&self) -> Result<Street, Error> {
        self.game.require_two_cards("every combo's equity")?;
        let seen = known_cards(self.game, Some(self.board).filter(|it| !it.is_empty()), self.dead)?;
        let (needed, available) = (5 + HOLE_CARDS, (self.game.deck() - self.dead).len());
        if needed > available {
            return Err(EquityError::DeckTooSmall { needed, available }.into());
        }
        Ok(Street { tables: self.game.tables(), board: self.board, deck: self.game.deck() - seen })
    }
}

impl Default for AllCombos<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for AllCombos<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("AllCombos");
        fields.field("game", &self.game).field("board", &self.board).field("dead", &self.dead);
        fields.finish_non_exhaustive()
    }
}

/// 1,326 equities against the `opponent`'s weights, NaN but for `combos`, which must include the
/// opponent's. They come from the sweep where it applies, and otherwise from all match-ups.
pub(super) fn equities(
    street: Street,
    combos: &[LiveCombo],
    opponent: &[f64],
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Vec<f64>, Cancelled> {
    let mut equities = vec![f64::NAN; Range::COMBO_COUNT];
    if let Some(sweep) = Sweep::new(street, combos, opponent) {
        let runouts = street.runouts();
        let meter = Meter::new(progress, runouts.len() as f64);
        for (at, record) in sweep.run(&runouts, backend, &meter)?.enumerate() {
            equities[usize::from(combos[at].index)] = record.equity();
        }
    } else {
        let matrix = Matrix::new(&street, combos, backend, progress)?;
        for (combo, equity) in combos.iter().zip(matrix.against(opponent)) {
            equities[usize::from(combo.index)] = equity;
        }
    }
    Ok(equities)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_back_end_gives_the_same_results() {
        let flop = AllCombos::new().game(Game::ShortDeck).board("Kh7h6c".parse().unwrap());
        let opponent = "TT+,AK:0.3,98s".parse().unwrap();
        let results = |backend: Backend| {
            let flop = AllCombos { backend, ..flop };
            let equities = flop.equities(&opponent).unwrap().into_iter().map(f64::to_bits);
            (equities.collect::<Vec<_>>(), flop.class_matrix(), flop.hand_strengths(10))
        };
        let expected = results(Backend::Portable);
        assert!(Backend::available().all(|backend| results(backend) == expected));
    }
}

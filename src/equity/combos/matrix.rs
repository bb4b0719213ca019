//! Equities from the results of all match-ups: combo against combo, class or range.

use super::matchups::Matchups;
use super::street::{LiveCombo, Street};
use crate::cpu::Backend;
use crate::progress::{Cancelled, Progress};
use crate::range::{HandClass, Range};

/// The equity of each of the 169 classes of hand against each other.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassMatrix {
    /// Row by row.
    cells: Vec<Cell>,
    /// The half pots in one match-up's runouts.
    half_pots: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Cell {
    matchups: u32,
    half_pots_won: i64,
    ties: i64,
}

impl ClassMatrix {
    /// The mean equity of `class` against `opponent` over their [match-ups](Self::matchups), if they
    /// have any.
    pub fn equity(&self, class: HandClass, opponent: HandClass) -> Option<f64> {
        let Cell { matchups, half_pots_won, .. } = self.cells[place(class, opponent)];
        (matchups > 0).then(|| half_pots_won as f64 / (i64::from(matchups) * self.half_pots) as f64)
    }

    /// How often the two split the pot.
    pub(crate) fn ties(&self, class: HandClass, opponent: HandClass) -> f64 {
        let Cell { matchups, ties, .. } = self.cells[place(class, opponent)];
        2.0 * ties as f64 / (i64::from(matchups.max(1)) * self.half_pots) as f64
    }

    /// How many pairs of a combo from each class can be dealt together: 36 for AA against KK, 12 for
    /// AA against AKs, and 6 for AA against AA. It is the weight of that cell in any mean.
    pub fn matchups(&self, class: HandClass, opponent: HandClass) -> u32 {
        self.cells[place(class, opponent)].matchups
    }
}

fn place(class: HandClass, opponent: HandClass) -> usize {
    usize::from(class.index()) * HandClass::COUNT + usize::from(opponent.index())
}

/// The results of all match-ups among some combos, in half pots: two for a win and one for a tie.
pub(super) struct Matrix<'a> {
    combos: &'a [LiveCombo],
    matchups: Matchups,
    runouts: i64,
}

impl<'a> Matrix<'a> {
    pub fn new(
        street: &Street,
        combos: &'a [LiveCombo],
        backend: Backend,
        progress: Progress<'_>,
    ) -> Result<Self, Cancelled> {
        let matchups = Matchups::new(street, combos, backend, progress)?;
        Ok(Self { combos, matchups, runouts: street.runouts_per_matchup() })
    }

    /// The index of each combo that the one at `first` can face, and the runouts that it wins, loses and ties.
    pub fn results(&self, first: usize) -> impl Iterator<Item = (usize, [i64; 3])> {
        let own = self.combos[first].cards;
        let results = self.combos.iter().zip(self.matchups.results(first));
        let faced = results.filter(move |(opponent, _)| opponent.cards.is_disjoint(own));
        faced.map(|(it, [wins, losses])| {
            (it.index.into(), [wins, losses, self.runouts - wins - losses])
        })
    }

    /// The same, with the half pots that it wins.
    fn row(&self, first: usize) -> impl Iterator<Item = (usize, i64)> {
        self.results(first).map(|(index, [wins, _, ties])| (index, 2 * wins + ties))
    }

    /// Each combo's equity against the `opponent`'s 1,326 weights, or NaN if it blocks them all.
    pub fn against(&self, opponent: &[f64]) -> impl Iterator<Item = f64> {
        (0..self.combos.len()).map(move |first| {
            let (mut won, mut played) = (0.0, 0.0);
            for (index, half_pots) in self.row(first) {
                won += opponent[index] * half_pots as f64;
                played += opponent[index] * (2 * self.runouts) as f64;
            }
            won / played
        })
    }

    pub fn by_combo(&self) -> Vec<f64> {
        let mut equities = vec![f64::NAN; Range::COMBO_COUNT.pow(2)];
        for (first, combo) in self.combos.iter().enumerate() {
            let row = &mut equities[usize::from(combo.index) * Range::COMBO_COUNT..];
            for (index, half_pots) in self.row(first) {
                row[index] = half_pots as f64 / (2 * self.runouts) as f64;
            }
        }
        equities
    }

    pub fn by_class(&self) -> ClassMatrix {
        let classes: Vec<HandClass> =
            (0..).map_while(Range::combo_at).filter_map(HandClass::of).collect();
        let mut cells = vec![Cell::default(); HandClass::COUNT.pow(2)];
        for (first, combo) in self.combos.iter().enumerate() {
            for (index, [wins, _, ties]) in self.results(first) {
                let cell = &mut cells[place(classes[usize::from(combo.index)], classes[index])];
                cell.matchups += 1;
                cell.half_pots_won += 2 * wins + ties;
                cell.ties += ties;
            }
        }
        ClassMatrix { cells, half_pots: 2 * self.runouts }
    }
}

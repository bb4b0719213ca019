//! The question of `flops`.

use serde::Deserialize;

use super::{Accuracy, Cards, Postflop};
use crate::cards::permutation::SuitPermutation;
use crate::error::{Error, ensure, error};
use crate::flops::{self, Study, WeightedFlop};
use crate::postflop::{Line, Player};
use crate::{Card, CardSet};

const DEFAULT_FLOPS: &str = "25";

/// The flops on which to solve a spot, and the decision to report.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Flops {
    /// A number of flops from 10 up, by default 25; or all; or flops with any weights, listed or in the program in a file
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|all|FILE"))]
    pub flops: Option<String>,
    /// Report the decision after these actions on the flop, as in "check, bet 66%"
    #[cfg_attr(feature = "cli", arg(long, value_name = "LINE"))]
    pub after: Option<String>,
}

impl Flops {
    /// The study of a `spot` that has no board, with nothing solved yet.
    pub fn study(
        &self,
        spot: &Postflop,
        accuracy: &Accuracy,
        notes: &mut Vec<String>,
    ) -> Result<Study, Error> {
        ensure!(spot.board.0.is_empty(), Value "board", "a report over flops has no --board: choose them with --flops");
        ensure!(spot.played.is_none(), Value "played", "a report over flops takes no --played: use --after");
        ensure!(spot.lock.is_empty() && !spot.freeze, Value "lock", "a report over flops takes no --lock, since a hand is not the same on each flop");
        ensure!(spot.prizes.is_none(), Value "prizes", "a report over flops is in chips, and takes no --prizes");
        accuracy.target()?;
        let line: Line = self
            .after
            .as_deref()
            .unwrap_or_default()
            .parse()
            .map_err(|it: Error| it.about("after"))?;
        ensure!(line.cards().next().is_none(), Action "after", "--after can have only the flop's actions, since a card is not the same on each flop");
        // Any flop will do, to choose the default sizes.
        let spot = Postflop { board: Cards(Card::ALL[49..].into()), ..spot.clone() }.spot(notes)?;
        spot.check()?;
        let is_listed = self.size().is_none();
        let mut flops = self.list().map_err(|error| error.about("flops"))?;
        if spot.game.deck() != CardSet::DECK && !is_listed {
            ensure!(self.size() == Some(1755), Value "flops", "the subsets are for the full deck: in {} give --flops all, or list them", spot.game);
            flops.retain(|flop| flop.cards.is_subset(spot.game.deck()));
        }
        flops.iter().try_for_each(|flop| spot.game.check_deck(flop.cards))?;
        for (player, range) in Player::ALL.into_iter().zip(&spot.ranges).filter(|_| !is_listed) {
            let permutations = SuitPermutation::all_keeping([CardSet::EMPTY; 2]);
            let is_even = |&(combo, weight): &(CardSet, f64)| {
                permutations.iter().all(|it| range.weight(it.apply(combo)) == weight)
            };
            if let Some((combo, _)) = range.combos().find(|it| !is_even(it)) {
                return Err(error!(Range, "{player}'s range has {combo}, but not the same in every suit, so no flop can stand for others: list the flops with --flops").on(player.name()));
            }
        }
        Study::new(spot, flops, line, accuracy.clone())
    }

    /// The size of the subset, unless the flops are listed.
    pub fn size(&self) -> Option<usize> {
        let text = self.flops.as_deref().unwrap_or(DEFAULT_FLOPS).trim();
        if text.eq_ignore_ascii_case("all") { Some(1755) } else { text.parse().ok() }
    }

    /// The flops and their weights.
    pub fn list(&self) -> Result<Vec<WeightedFlop>, Error> {
        self.size().map_or_else(
            || flops::read_list(self.flops.as_deref().unwrap_or_default()),
            flops::subset,
        )
    }
}

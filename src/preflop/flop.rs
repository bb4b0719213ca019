//! Where a line ends with two players on a flop: the start of a postflop solve.

use super::decision::rounded_range;
use super::flop_model::Pot;
use super::seating::has_position;
use super::{Action, Line, Solution};
use crate::CardSet;
use crate::betting::Chips;
use crate::error::{Error, ensure};
use crate::postflop::{self, Player};
use crate::range::Range;
use crate::tournament::Tournament;

/// Two players who see a flop. Each array has the one out of position first, and amounts are in big blinds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flop {
    /// Their positions before the flop, such as `BB` and `BTN`.
    pub names: [String; 2],
    /// The weight with which each hand gets here.
    pub ranges: [Range; 2],
    /// The chips in the middle.
    pub pot: Chips,
    /// The chips that each has behind.
    pub stacks: [Chips; 2],
    /// The table's rake.
    pub rake: f64,
    /// The most that the house takes.
    pub rake_cap: Option<f64>,
    /// The tournament, whose other players now include those who folded.
    pub tournament: Option<Tournament>,
    #[doc(hidden)]
    pub modelled_as: Pot,
}

impl Flop {
    /// The postflop spot on a board, with the default sizes.
    pub fn spot(&self, board: CardSet) -> postflop::Spot {
        let [oop, ip] = self.ranges.clone();
        let mut spot = postflop::Spot::new(oop, ip, board, self.pot, Chips::ZERO);
        (spot.stacks, spot.tournament) = (self.stacks, self.tournament.clone());
        (spot.rake, spot.rake_cap) = (self.rake, self.rake_cap);
        spot
    }
}

impl Solution {
    /// The flop at the end of a line such as `CO raise, BB call`. Any who have still to act fold, or check if they
    /// can, and `CO vs BB` means an open and a call.
    pub fn flop(&self, line: &Line) -> Result<Flop, Error> {
        let (tree, spot) = (&self.model.tree, self.spot());
        let called = line.then(Action::Call);
        let mut path =
            tree.follow(if line.ends_with_two_seats() { &called } else { line }, CardSet::EMPTY)?;
        while let Some(first) = tree.nodes[path.node].children.clone().next() {
            tree.go(&mut path, first);
        }
        let (mut seats, place) = (path.table.in_hand().collect::<Vec<_>>(), line.end());
        let advice = "write a line such as \"BTN raise, BB call\"";
        ensure!(
            seats.len() > 1,
            Action,
            "there is no flop {place}, since nobody has called: {advice}"
        );
        ensure!(
            seats.len() == 2,
            Action,
            "{} players see the flop {place}, and the postflop solver takes two",
            seats.len()
        );
        ensure!(
            !path.table.is_betting_over(),
            Action,
            "a player is all in {place}, so there is no betting after the flop"
        );
        if has_position(spot.stacks.len(), seats[0], seats[1]) {
            seats.reverse();
        }
        let (seats, reach) = ([seats[0], seats[1]], self.reach(&path)?);
        let behind: Vec<Chips> = path.table.stacks().into_iter().flatten().collect();
        let (pot, stacks) = (path.table.pot(), seats.map(|seat| behind[seat]));

        let folded = || (0..behind.len()).filter(|seat| !seats.contains(seat));
        let tournament = spot.tournament.clone().map(|mut tournament| {
            tournament.others.splice(..0, folded().map(|seat| behind[seat].to_f64()));
            let bounties: Vec<f64> = seats
                .into_iter()
                .chain(folded())
                .filter_map(|it| tournament.bounties.get(it).copied())
                .collect();
            tournament.bounties.splice(..bounties.len(), bounties);
            tournament
        });
        let raiser =
            self.steps(&path).filter(|step| step.1.amount().is_some()).last().map(|it| it.0);
        Ok(Flop {
            names: seats.map(|seat| tree.names[seat].clone()),
            ranges: seats.map(|seat| rounded_range(&reach[seat])),
            pot,
            stacks,
            rake: spot.rake,
            rake_cap: spot.rake_cap,
            tournament,
            modelled_as: Pot {
                stack_to_pot: stacks[0].min(stacks[1]).to_f64() / pot.to_f64(),
                raiser: Player::ALL.into_iter().find(|&it| raiser == Some(seats[it as usize])),
                is_reraised: path.table.raises() > 2,
            },
        })
    }
}

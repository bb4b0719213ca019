//! Settles a hand, and compares the result with the record.

use super::play::{Play, Show};
use super::{HistoryError, Record};
use crate::betting::{Chips, Next, Pot};
use crate::equity::{Method, Spot};
use crate::{CardSet, Fraction, Game};

/// The result of a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Each seat's stack at the end, by our count, where its first one is known.
    pub finishing_stacks: Vec<Option<Chips>>,
    /// What each seat won or lost, before any rake.
    pub net: Vec<Chips>,
    /// What is amiss in a sound record: an odd chip, a rake, or a fold left out.
    pub notes: Vec<String>,
    all_in: Option<AllIn>,
}

/// A hand whose betting ended before the river, with the cards of all who were left known.
#[derive(Clone, Debug, PartialEq, Eq)]
struct AllIn {
    game: Game,
    board: CardSet,
    /// Empty for a seat that has folded.
    holes: Vec<CardSet>,
    pots: Vec<Pot>,
    invested: Vec<Chips>,
}

impl Record {
    /// Checks every action, settles the showdown, and compares with any `finishing_stacks`.
    pub fn replay(&self) -> Result<Replay, HistoryError> {
        let play = Play::of(self)?;
        let table = &play.table;
        if table.awaits() != Next::End {
            return Err(HistoryError::Skipped(format!(
                "the hand is unfinished: {}",
                table.awaits()
            )));
        }
        let mut unknown = None;
        let payouts = table.payouts(|pot| {
            winners(self.game, &play, pot).unwrap_or_else(|cause| {
                unknown = Some(cause);
                Default::default()
            })
        });
        let payouts = payouts
            .map_err(|error| HistoryError::Skipped(unknown.unwrap_or_else(|| error.to_string())))?;

        let invested = table.invested();
        let net = payouts.iter().zip(&invested).map(|(&won, &paid)| won - paid).collect();
        let finishing_stacks: Vec<_> = table
            .stacks()
            .into_iter()
            .zip(&payouts)
            .map(|(stack, &won)| Some(stack? + won))
            .collect();
        let note = self
            .finishing_stacks
            .as_ref()
            .map_or(Ok(None), |recorded| compare(recorded, &finishing_stacks, &payouts, &play))?;
        let folds = play
            .unrecorded_folds
            .iter()
            .map(|seat| format!("the record leaves out the fold of p{}", seat + 1));
        let notes = folds.chain(note).collect();
        let all_in = play.all_in_board.and_then(|board| {
            let mut holes = vec![CardSet::EMPTY; invested.len()];
            for seat in table.in_hand() {
                holes[seat] = play.holes[seat].all().filter(|hole| !hole.is_empty())?;
            }
            Some(AllIn {
                game: self.game,
                board: board.all()?,
                holes,
                pots: table.pots(),
                invested,
            })
        });
        Ok(Replay { finishing_stacks, net, notes, all_in })
    }
}

impl Replay {
    /// What each seat would have won or lost with the luck of an all-in taken out.
    ///
    /// If the betting ended before the river, and the cards of those left are known, each pot is
    /// shared by exact equity. Any other hand counts as it was played.
    pub fn adjusted_net(&self) -> Vec<Chips> {
        self.all_in.as_ref().and_then(AllIn::net).unwrap_or_else(|| self.net.clone())
    }
}

impl AllIn {
    fn net(&self) -> Option<Vec<Chips>> {
        let mut net: Vec<Chips> = self.invested.iter().map(|&paid| -paid).collect();
        for pot in &self.pots {
            if let [seat] = pot.seats[..] {
                net[seat] += pot.amount;
                continue;
            }
            let others = (0..self.holes.len()).filter(|seat| !pot.seats.contains(seat));
            let dead = others.fold(CardSet::EMPTY, |dead, seat| dead | self.holes[seat]);
            let spot = Spot::new(pot.seats.iter().map(|&seat| self.holes[seat]))
                .game(self.game)
                .board(self.board)
                .dead(dead);
            for (&seat, player) in
                pot.seats.iter().zip(spot.method(Method::Exact).calculate().ok()?.players)
            {
                net[seat] += pot.amount.share(player.fraction?);
            }
        }
        Some(net)
    }
}

/// The seats with the best high hand and the best low, or why they cannot be known.
fn winners(game: Game, play: &Play, pot: &Pot) -> Result<(Vec<usize>, Vec<usize>), String> {
    let anyone_shows = pot.seats.iter().any(|&seat| play.shows[seat] == Show::Shown);
    let mucked_at = |&seat: &usize| match play.shows[seat] {
        Show::Mucked(action) => Some(action),
        Show::Hidden if anyone_shows => Some(0),
        _ => None,
    };
    let seats: Vec<usize> =
        pot.seats.iter().copied().filter(|seat| mucked_at(seat).is_none()).collect();
    if seats.len() < 2 {
        // If all have mucked, the last to do so had already won.
        let last = seats.first().or(pot.seats.iter().max_by_key(|seat| mucked_at(seat)));
        return Ok((last.copied().into_iter().collect(), Vec::new()));
    }
    let board = play.board.all().ok_or("the winner cannot be known without the whole board")?;
    let rank = |&seat: &usize| {
        let hand = play.holes[seat]
            .all()
            .filter(|hole| !hole.is_empty())
            .and_then(|hole| game.evaluate(hole, board).ok());
        let hand = hand.ok_or_else(|| {
            format!("the winner cannot be known without the cards of p{}", seat + 1)
        })?;
        Ok([Some(hand.number()), hand.low().map(|low| low.0.get().into())])
    };
    let hands: Vec<[Option<u16>; 2]> = seats.iter().map(rank).collect::<Result<_, String>>()?;
    let best = |half: usize| {
        let best = hands.iter().filter_map(|hand| hand[half]).max();
        seats
            .iter()
            .zip(&hands)
            .filter(|(_, hand)| best.is_some() && hand[half] == best)
            .map(|(&seat, _)| seat)
            .collect()
    };
    Ok((best(0), best(1)))
}

/// A note if the recorded stacks differ from ours in a way that a room may cause, or an error.
fn compare(
    recorded: &[Option<Chips>],
    ours: &[Option<Chips>],
    payouts: &[Chips],
    play: &Play,
) -> Result<Option<String>, HistoryError> {
    let pairs = recorded
        .iter()
        .zip(ours)
        .enumerate()
        .filter_map(|(seat, (recorded, ours))| Some((seat, (*recorded)?, (*ours)?)));
    let differing: Vec<(usize, Chips, Chips)> =
        pairs.filter(|(_, recorded, ours)| recorded != ours).collect();
    if differing.is_empty() {
        return Ok(None);
    }
    let gaps = || differing.iter().map(|&(_, recorded, ours)| ours - recorded);
    let only_winners = differing.iter().all(|difference| payouts[difference.0] > Chips::ZERO);
    let short: Chips = gaps().sum();
    // Each pot can leave a winner at most one chip for each of its other players.
    let odd_chips: Chips = play
        .table
        .pots()
        .iter()
        .flat_map(|pot| pot.seats[1..].iter().map(|_| play.table.coin()))
        .sum();
    let differences: Vec<String> = differing
        .iter()
        .map(|(seat, recorded, ours)| format!("p{} has {recorded}, not {ours}", seat + 1))
        .collect();
    let differences = differences.join("; ");
    if only_winners && short.round(6) == Chips::ZERO && gaps().all(|gap| gap.max(-gap) <= odd_chips)
    {
        Ok(Some(format!("the record splits an odd chip otherwise: {differences}")))
    } else if only_winners
        && gaps().all(|gap| gap > Chips::ZERO)
        && short <= payouts.iter().copied().sum::<Chips>().share(Fraction::new(1, 10))
    {
        Ok(Some(format!("the record is short by a rake of {short}: {differences}")))
    } else {
        Err(HistoryError::Invalid(format!(
            "finishing_stacks is not the hand's result: {differences}"
        )))
    }
}

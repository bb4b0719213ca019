//! A hand street by street, for review.

use super::{DealtCards, PlayedAction, Record, Replay};
use crate::CardSet;
use crate::betting::{Chips, Street};
use crate::equity::{Holding, Method, Spot};

/// Against a random hand, an equity is sampled to this standard error.
const STD_ERROR: f64 = 0.0005;

/// One street of a hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Round {
    /// The street.
    pub street: Street,
    /// The board so far, on its first run.
    pub board: DealtCards,
    /// The pot when the cards are dealt: before the flop, the forced bets.
    pub pot: Chips,
    /// The seats that are still in and whose cards are known, each with its equity against the others.
    pub equities: Vec<(usize, f64)>,
    /// Whether only one hand is known, so that its equity is against one random hand, and sampled.
    pub is_against_random: bool,
    /// What was done.
    pub actions: Vec<PlayedAction>,
}

impl Replay {
    /// The streets that were dealt. `record` is the hand that this is the replay of.
    pub fn rounds(&self, record: &Record) -> Vec<Round> {
        let (board, mut dealt) = (record.board(), 0);
        let rounds = Street::ALL.into_iter().map_while(|street| {
            dealt += street.new_cards();
            (dealt <= board.len())
                .then(|| self.round(record, street, board.iter().take(dealt).collect()))
        });
        rounds.collect()
    }

    fn round(&self, record: &Record, street: Street, board: DealtCards) -> Round {
        let is_before = |action: &&PlayedAction| action.street < street || action.kind.is_forced();
        let before = self.actions.iter().take_while(is_before);
        let has_folded = |seat| before.clone().any(|it| it.seat == seat && it.kind.is_fold());
        let known: Vec<(usize, CardSet)> = (0..record.seats())
            .filter(|&seat| !has_folded(seat))
            .filter_map(|seat| {
                Some((seat, all_known(&record.hole_cards(seat)).filter(|hole| !hole.is_empty())?))
            })
            .collect();
        let is_against_random = known.len() == 1;
        let hands = known.iter().map(|&(_, hole)| Holding::Hand(hole));
        let spot = Spot::new(hands.chain(is_against_random.then_some(Holding::Random)))
            .game(record.game)
            .method(if is_against_random { Method::StdError(STD_ERROR) } else { Method::Exact });
        // With a double board the equity is the mean. Later runs were not there to be seen.
        let last_bet = self.actions.last().map_or(Street::Preflop, |action| action.street);
        let seen = Street::ALL[..=last_bet as usize].iter().map(|it| it.new_cards()).sum();
        let mut boards = record.boards_up_to(board.len());
        boards.truncate(record.boards_up_to(seen).len());
        let all = boards.iter().fold(CardSet::EMPTY, |all, &board| all | board);
        let on_board =
            |&board: &CardSet| spot.clone().board(board).dead(all - board).calculate().ok();
        let equities =
            all_known(&board).and_then(|_| boards.iter().map(on_board).collect::<Option<Vec<_>>>());
        let shares = equities.iter().flat_map(|equities| {
            let sum = |at: usize| equities.iter().map(|it| it.players[at].equity).sum::<f64>();
            (0..known.len()).map(move |at| sum(at) / equities.len() as f64)
        });
        // An uncalled bet has gone back by the time of the next action, or of the hand's end.
        let next = self.actions.get(before.clone().count());
        Round {
            street,
            board,
            pot: next.map_or(self.pot, |action| action.pot - action.amount),
            equities: known.iter().map(|&(seat, _)| seat).zip(shares).collect(),
            is_against_random,
            actions: self
                .actions
                .iter()
                .copied()
                .filter(|action| action.street == street)
                .collect(),
        }
    }
}

fn all_known(cards: &DealtCards) -> Option<CardSet> {
    Some(cards.known()).filter(|known| known.len() == cards.len())
}

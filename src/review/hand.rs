//! What is kept of a record: one player's view of it, in big blinds.

use super::Verdict;
use super::rake::Stakes;
use crate::betting::{Action, Chips, LimitKind, Street};
use crate::history::{ActionKind, DealtCards, PlayedAction, Record};
use crate::preflop::SEATS;
use crate::range::Range;
use crate::tree::seat_names;
use crate::{Card, CardSet, Game};

pub(super) const STOPPED: &str = "the review was stopped before it";
const FIRST_IN: &str = "first in";
const LIMPED: &str = "against a limp";
const NOT_SOLVED: &str = "its pot is not among those chosen to solve after the flop";

/// One player's part in one hand. Amounts are in big blinds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hand {
    /// The site's id, or else the hand's number.
    pub id: String,
    /// Its file's name and its line there, if it is from a file.
    pub place: Option<(String, u64)>,
    /// The player's name.
    pub player: String,
    /// Such as `UTG` or `BB`.
    pub position: String,
    /// The player's cards.
    pub cards: DealtCards,
    /// The board, on its first run.
    pub board: Vec<Card>,
    /// The pot at the end.
    pub pot: f64,
    /// The player's, in order.
    pub decisions: Vec<Decision>,
    /// Seats are numbered as the preflop solver's are, from the first to act.
    pub(super) seat: usize,
    pub(super) stacks: Vec<f64>,
    /// What each seat has left at the end, before any chips come back.
    left: Vec<f64>,
    /// It is `None` if the hand cannot be judged at all.
    pub(super) forced: Option<Forced>,
    pub(super) actions: Vec<Act>,
    pub(super) stakes: Stakes,
}

/// The forced bets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Forced {
    pub small_blind: f64,
    pub ante: f64,
    pub big_blind_ante: f64,
    pub straddle: f64,
}

/// A choice by any player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Act {
    pub street: Street,
    pub seat: usize,
    pub action: Action,
    pub is_all_in: bool,
    /// The pot before it, and what it adds.
    pub pot: f64,
    amount: f64,
    /// What a call would cost.
    pub to_call: f64,
}

/// One of the player's decisions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The betting round.
    pub street: Street,
    /// What the player faced, such as `against a BTN open`.
    pub situation: String,
    /// With the bets so far.
    pub pot: f64,
    /// What the player did.
    pub action: Action,
    /// What the solver makes of it, or why it is not judged.
    pub verdict: Result<Verdict, String>,
    /// Only if the settings keep it.
    pub study: Option<Box<Study>>,
    /// Its place among all the players' actions.
    pub(super) index: usize,
}

/// What a player needs, to look further into a decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Study {
    /// The actions since the street began, such as `BTN raise to 2.5`, less the folds.
    pub after: Vec<String>,
    /// The position and the range of the player, and then of each opponent who has come in.
    pub ranges: Vec<(String, Range)>,
    /// The program's command that solves this very spot.
    pub command: String,
}

impl Decision {
    /// Whether it is before the flop and nobody has raised, so that a call is a limp.
    pub fn is_unraised(&self) -> bool {
        [FIRST_IN, LIMPED].contains(&self.situation.as_str())
    }
}

impl Hand {
    pub(super) fn new(record: &Record, played: &[PlayedAction], own: usize, number: usize) -> Self {
        let (seats, big_blind) =
            (record.setup().starting_stacks().len(), record.big_blind.to_f64());
        let in_blinds = |amount: Chips| amount.to_f64() / big_blind;
        let seat_of =
            |seat: usize| if seats == 2 { 1 - seat.min(1) } else { (seat + seats - 2) % seats };
        let mut stacks = vec![0.0; seats];
        for (seat, stack) in record.setup().starting_stacks().iter().enumerate() {
            stacks[seat_of(seat)] = stack.map_or(f64::INFINITY, in_blinds);
        }
        let (mut behind, mut actions, mut bet) =
            (stacks.clone(), Vec::new(), (Street::Preflop, record.big_blind));
        for it in played {
            let (seat, highest) =
                (seat_of(it.seat), if it.street == bet.0 { bet.1 } else { Chips::ZERO });
            if let ActionKind::Chosen(action) = it.kind {
                let action = match action {
                    Action::Bet(to) => Action::Bet(chips(in_blinds(to))),
                    Action::RaiseTo(to) => Action::RaiseTo(chips(in_blinds(to))),
                    other => other,
                };
                let (pot, to_call) = (
                    in_blinds(it.pot - it.amount),
                    in_blinds(highest - it.to + it.amount).clamp(0.0, behind[seat]),
                );
                actions.push(Act {
                    street: it.street,
                    seat,
                    action,
                    is_all_in: it.is_all_in,
                    pot,
                    amount: in_blinds(it.amount),
                    to_call,
                });
            }
            (behind[seat], bet) =
                ((behind[seat] - in_blinds(it.amount)).max(0.0), (it.street, highest.max(it.to)));
        }
        let (forced, cards) = (Forced::of(record), record.hole_cards(own));
        let position = match forced {
            Ok(_) if own < seats => seat_names(seats).swap_remove(seat_of(own)),
            _ => record.position(own).to_string(),
        };
        let refusal = forced
            .err()
            .or((cards.known().len() != 2).then_some("the player's cards are not known"));
        // A bet that is not called is no part of the pot.
        let mut paid = Vec::from_iter(stacks.iter().zip(&behind).map(|(start, left)| start - left));
        paid.sort_by(|one, other| other.total_cmp(one));
        let mut hand = Self {
            id: record.source.as_ref().map_or_else(|| number.to_string(), |it| it.id.clone()),
            place: None,
            player: record.players.get(own).cloned().unwrap_or_default(),
            position,
            cards,
            board: record.board().iter().map_while(|card| card).collect(),
            pot: played.last().map_or(0.0, |it| in_blinds(it.pot)) - (paid[0] - paid[1]).max(0.0),
            decisions: Vec::new(),
            seat: if own < seats { seat_of(own) } else { own },
            stacks,
            left: behind,
            forced: forced.ok().filter(|_| refusal.is_none()),
            actions,
            stakes: Stakes::of(record),
        };
        let own = hand.actions.iter().enumerate().filter(|it| it.1.seat == hand.seat);
        let decisions = own.map(|(index, &Act { street, action, pot, .. })| {
            let reason = refusal.unwrap_or_else(|| hand.reason_to_wait(street));
            let situation = hand.situation(index);
            Decision {
                street,
                situation,
                pot,
                action,
                verdict: Err(reason.into()),
                study: None,
                index,
            }
        });
        hand.decisions = decisions.collect();
        hand
    }

    /// The sum of the losses that are known.
    pub fn loss(&self) -> f64 {
        self.decisions
            .iter()
            .flat_map(|it| &it.verdict)
            .map(|it| it.loss)
            .fold(0.0, |sum, it| sum + it)
    }

    /// The cards that are out on a street.
    pub fn board_on(&self, street: Street) -> &[Card] {
        let count = if street == Street::Preflop { 0 } else { street as usize + 2 };
        &self.board[..count.min(self.board.len())]
    }

    pub(super) fn combo(&self) -> CardSet {
        self.cards.known()
    }

    /// Those who have not folded by the action at this place.
    pub(super) fn in_hand(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let has_folded = move |seat| {
            self.actions[..index].iter().any(|it| (it.seat, it.action) == (seat, Action::Fold))
        };
        (0..self.stacks.len()).filter(move |&seat| !has_folded(seat))
    }

    /// What a seat has behind, before the action at this place.
    pub(super) fn behind(&self, seat: usize, index: usize) -> f64 {
        self.left[seat]
            + self.actions[index..]
                .iter()
                .filter(|it| it.seat == seat)
                .map(|it| it.amount)
                .sum::<f64>()
    }

    /// The place among the actions at which a street starts.
    pub(super) fn start_of(&self, street: Street) -> usize {
        self.actions.partition_point(|it| it.street < street)
    }

    /// What was done on its street before the action at this place, less the folds.
    fn entries_before(&self, index: usize) -> impl DoubleEndedIterator<Item = &Act> + Clone {
        self.actions[self.start_of(self.actions[index].street)..index]
            .iter()
            .filter(|it| it.action != Action::Fold)
    }

    pub(super) fn study(
        &self,
        index: usize,
        ranges: Vec<(usize, Range)>,
        command: String,
    ) -> Box<Study> {
        let names = seat_names(self.stacks.len());
        let after = self
            .entries_before(index)
            .map(|it| format!("{} {}", names[it.seat], it.action))
            .collect();
        let ranges = ranges.into_iter().map(|(seat, range)| (names[seat].clone(), range)).collect();
        Box::new(Study { after, ranges, command })
    }

    pub(super) fn awaits_postflop(&self) -> bool {
        self.decisions.iter().any(|it| it.verdict.as_ref().is_err_and(|it| it == NOT_SOLVED))
    }

    /// Gives a reason to the decisions after the flop that are still to be judged.
    pub(super) fn refuse_postflop(&mut self, reason: &str) {
        let reasons = self.decisions.iter_mut().filter_map(|it| it.verdict.as_mut().err());
        reasons.filter(|it| *it == NOT_SOLVED).for_each(|it| *it = reason.into());
    }

    fn reason_to_wait(&self, street: Street) -> &'static str {
        match street {
            Street::Preflop => STOPPED,
            _ if self.in_hand(self.start_of(Street::Flop)).count() > 2 => {
                "three or more players saw the flop"
            }
            _ if self.board.len() < street as usize + 2 => "the board is not known",
            _ => NOT_SOLVED,
        }
    }

    fn situation(&self, index: usize) -> String {
        let entries = self.entries_before(index);
        let raises: Vec<&Act> = entries.clone().filter(|it| it.action.amount().is_some()).collect();
        let (count, has_entered) =
            (entries.clone().count(), entries.clone().any(|it| it.seat == self.seat));
        let is_preflop = self.actions[index].street == Street::Preflop;
        match (is_preflop, &raises[..]) {
            (_, [.., last]) if last.is_all_in => "against an all-in",
            (false, []) if count == 0 => "first to act",
            (false, []) => "after a check",
            (false, [_]) => "against a bet",
            (false, _) => "against a raise",
            (_, []) if count == 0 => FIRST_IN,
            (_, []) => LIMPED,
            (_, [open]) if count == 1 && self.forced.is_some() => {
                let name = seat_names(self.stacks.len()).swap_remove(open.seat);
                return format!(
                    "against {} {name} open",
                    if name.starts_with(['L', 'H', 'S']) { "an" } else { "a" }
                );
            }
            (_, [_]) if has_entered => "against a raise, after limping",
            (_, [_]) if count == 1 => "against an open",
            (_, [_]) => "against a raise, with another player in",
            (_, [_, _]) if has_entered => "against a 3-bet",
            (_, [_, _]) => "against an open and a 3-bet",
            (_, raises) => return format!("against a {}-bet", raises.len() + 1),
        }
        .into()
    }
}

impl Forced {
    /// An error says why the solver has no such table.
    fn of(record: &Record) -> Result<Self, &'static str> {
        let (setup, big_blind) = (record.setup(), record.big_blind);
        let in_blinds = |amount: Chips| amount.to_f64() / big_blind.to_f64();
        let (blinds, antes) = (setup.blind_amounts(), setup.ante_amounts());
        let are_zero = |amounts: &[Chips]| amounts.iter().all(|&it| it == Chips::ZERO);
        let straddle = blinds.get(2).copied().unwrap_or_default();
        let has_equal_antes = antes.iter().all(|&it| it == antes[0]);
        let &[small, big, ..] = blinds else { return Err("the table has fewer than two players") };
        let has_usual_straddle = (straddle == Chips::ZERO || straddle >= big + big)
            && are_zero(blinds.get(3..).unwrap_or_default());
        let has_usual_antes = has_equal_antes || are_zero(&antes[..1]) && are_zero(&antes[2..]);
        let refusals = [
            (
                record.game != Game::Holdem || setup.limit().kind() != LimitKind::NoLimit,
                "the game is not no-limit hold'em",
            ),
            (blinds.len() > SEATS, "the table has more than nine players"),
            (setup.starting_stacks().contains(&None), "a stack is not known"),
            (setup.house.cap.is_some(), "the table caps the betting"),
            (setup.house.money > Chips::ZERO, "the house added money to the pot"),
            (are_zero(blinds), "it is a bomb pot"),
            (
                small <= Chips::ZERO || small > big || big != big_blind,
                "a blind is missing, or is not in its usual seat",
            ),
            (
                !has_usual_straddle || !has_usual_antes,
                "there is a dead blind, or an extra one that is not a first seat's straddle",
            ),
        ];
        if let Some((_, reason)) = refusals.into_iter().find(|it| it.0) {
            return Err(reason);
        }
        let (ante, big_blind_ante) = (in_blinds(antes[0]), in_blinds(antes[1] - antes[0]));
        Ok(Self {
            small_blind: in_blinds(small),
            ante,
            big_blind_ante,
            straddle: in_blinds(straddle),
        })
    }
}

/// An amount in big blinds, to a hundredth.
pub(super) fn chips(amount: f64) -> Chips {
    Chips::from_f64(amount).unwrap_or(Chips::MAX).round(2)
}

//! One hand's betting: whose turn it is, and what is legal.

use std::fmt;

use super::{BettingError, Chips, Limit, RaiseRule, Setup};

/// A betting round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Street {
    /// Before any board cards.
    Preflop,
    /// After three.
    Flop,
    /// After four.
    Turn,
    /// After five.
    River,
}

impl Street {
    /// Every street, in order.
    pub const ALL: [Self; 4] = [Self::Preflop, Self::Flop, Self::Turn, Self::River];
}

impl fmt::Display for Street {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["preflop", "flop", "turn", "river"][*self as usize])
    }
}

/// A player's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Give up the hand.
    Fold,
    /// Match the bet, or go all in for less.
    CheckOrCall,
    /// Bet or raise, to this amount in all on this street.
    RaiseTo(Chips),
}

/// What a table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// This seat's action.
    Act(usize),
    /// This street's cards.
    Deal(Street),
    /// Nothing: one player is left, or the hands are shown down.
    End,
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(seat) => write!(f, "p{} is to act", seat + 1),
            Self::Deal(street) => write!(f, "the {street} is to be dealt"),
            Self::End => f.write_str("the betting is over"),
        }
    }
}

/// What the player to act may do, besides fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Legal {
    /// The cost of [`Action::CheckOrCall`].
    pub to_call: Chips,
    /// The least amount to bet or raise to, or `None` if the player may not.
    pub min_raise_to: Option<Chips>,
    /// The most. It is also `None` if there is no limit and the stack is not known.
    pub max_raise_to: Option<Chips>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Seat {
    start: Option<Chips>,
    pub ante: Chips,
    /// Whether this player can win only as much of each ante as they paid.
    pub ante_is_short: bool,
    /// The bets of all streets so far, and of this one.
    pub bets: Chips,
    street_bet: Chips,
    /// The bet that this player's last action on this street left standing.
    acted_at: Option<Chips>,
    pub folded: bool,
}

impl Seat {
    pub fn stack(&self) -> Option<Chips> {
        self.start.map(|start| start - self.ante - self.bets)
    }

    pub fn can_act(&self) -> bool {
        !self.folded && self.stack() != Some(Chips::ZERO)
    }

    fn at_most_all_in(&self, amount: Chips) -> Chips {
        self.stack().map_or(amount, |stack| amount.min(stack))
    }

    fn put_in(&mut self, amount: Chips) {
        self.bets += amount;
        self.street_bet += amount;
    }
}

/// The state of one hand's betting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub(super) seats: Vec<Seat>,
    limit: Limit,
    raise_rule: RaiseRule,
    bet_sizes: [Chips; 2],
    street: Street,
    next: Next,
    /// The amount to match on this street, and the size of a full raise over it.
    bet: Chips,
    full_raise: Chips,
    raises: u32,
    /// The smallest coin seen, below which a pot is not split.
    pub(super) coin: Chips,
}

impl Table {
    /// Posts the antes and blinds. A player who cannot cover one posts what they have.
    pub fn new(setup: &Setup) -> Result<Self, BettingError> {
        setup.check()?;
        let players = setup.stacks.len();
        let place = |seat: usize| if players == 2 { 1 - seat } else { seat };
        let forced =
            |amounts: &[Chips], seat: usize| amounts.get(place(seat)).copied().unwrap_or_default();
        let post = |(at, &start): (usize, &Option<Chips>)| {
            let mut seat = Seat {
                start,
                ante: Chips::ZERO,
                ante_is_short: false,
                bets: Chips::ZERO,
                street_bet: Chips::ZERO,
                acted_at: None,
                folded: false,
            };
            let (ante, blind) = (forced(&setup.antes, at), forced(&setup.blinds, at));
            seat.ante = seat.at_most_all_in(ante);
            seat.ante_is_short = setup.ante_trimming && seat.ante < ante;
            seat.put_in(seat.at_most_all_in(blind.max(-blind)));
            seat
        };
        let seats: Vec<Seat> = setup.stacks.iter().enumerate().map(post).collect();
        let biggest = (0..players)
            .map(place)
            .max_by_key(|&seat| forced(&setup.blinds, seat).max(Chips::ZERO))
            .unwrap_or(0);
        // The bet is the whole big blind, even if it was posted short.
        let bet = seats
            .iter()
            .map(|seat| seat.street_bet)
            .fold(forced(&setup.blinds, biggest), Chips::max);
        let bet_sizes = setup.bet_sizes();
        let amounts = setup
            .stacks
            .iter()
            .flatten()
            .chain(&setup.antes)
            .chain(&setup.blinds)
            .chain(&bet_sizes);
        let mut table = Self {
            seats,
            limit: setup.limit,
            raise_rule: setup.raise_rule,
            bet_sizes,
            street: Street::Preflop,
            next: Next::End,
            bet,
            full_raise: if matches!(setup.limit, Limit::FixedLimit { .. }) {
                bet_sizes[0]
            } else {
                bet.max(bet_sizes[0])
            },
            raises: (bet > Chips::ZERO).into(),
            coin: amounts.map(|amount| amount.coin()).fold(1.into(), Chips::min),
        };
        table.pass_turn(biggest + 1);
        Ok(table)
    }

    /// What comes next.
    pub fn awaits(&self) -> Next {
        self.next
    }

    /// The street last dealt.
    pub fn street(&self) -> Street {
        self.street
    }

    /// The amount to match on this street.
    pub fn current_bet(&self) -> Chips {
        self.bet
    }

    /// What each seat has left, where that is known.
    pub fn stacks(&self) -> Vec<Option<Chips>> {
        self.seats.iter().map(Seat::stack).collect()
    }

    /// What each seat has put in: antes and bets, less any bet returned uncalled.
    pub fn invested(&self) -> Vec<Chips> {
        self.seats.iter().map(|seat| seat.ante + seat.bets).collect()
    }

    /// The seats that have not folded.
    pub fn in_hand(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&seat| !self.seats[seat].folded)
    }

    /// Whether nobody will act again, though cards may still be dealt.
    pub fn is_betting_over(&self) -> bool {
        match self.next {
            Next::Act(_) => false,
            Next::Deal(_) => self.seats.iter().filter(|seat| seat.can_act()).count() < 2,
            Next::End => true,
        }
    }

    /// What the player to act may do, if it is someone's turn.
    pub fn legal_actions(&self) -> Option<Legal> {
        let Next::Act(seat) = self.next else { return None };
        let seat = &self.seats[seat];
        let raises = self.raises_for(seat).ok();
        let to_call = seat.at_most_all_in(self.bet - seat.street_bet);
        Some(Legal {
            to_call,
            min_raise_to: raises.map(|range| range.0),
            max_raise_to: raises.and_then(|range| range.1),
        })
    }

    /// Takes this seat's action. An illegal one is an error, and changes nothing.
    pub fn act(&mut self, seat: usize, action: Action) -> Result<(), BettingError> {
        if self.next != Next::Act(seat) {
            return Err(BettingError::OutOfTurn(self.next));
        }
        match action {
            Action::Fold => self.seats[seat].folded = true,
            Action::CheckOrCall => {
                let player = &mut self.seats[seat];
                player.put_in(player.at_most_all_in(self.bet - player.street_bet));
            }
            Action::RaiseTo(to) => {
                self.check_raise(&self.seats[seat], to)?;
                self.raises += u32::from(to - self.bet >= self.full_raise);
                self.full_raise = self.full_raise.max(to - self.bet);
                (self.bet, self.coin) = (to, self.coin.min(to.coin()));
                let player = &mut self.seats[seat];
                player.put_in(to - player.street_bet);
            }
        }
        self.seats[seat].acted_at = Some(self.bet);
        self.pass_turn(seat + 1);
        Ok(())
    }

    /// Starts the next street, once this one's betting is over.
    pub fn deal(&mut self) -> Result<Street, BettingError> {
        let Next::Deal(street) = self.next else { return Err(BettingError::OutOfTurn(self.next)) };
        for seat in &mut self.seats {
            (seat.street_bet, seat.acted_at) = (Chips::ZERO, None);
        }
        (self.street, self.bet, self.raises) = (street, Chips::ZERO, 0);
        self.full_raise = self.bet_sizes[usize::from(street > Street::Flop)];
        self.pass_turn(0);
        Ok(street)
    }

    /// Whether this seat has chips and nobody left to bet at, and has not acted on this street.
    pub(crate) fn is_idle(&self, seat: usize) -> bool {
        self.is_betting_over()
            && self.in_hand().count() > 1
            && self.seats[seat].can_act()
            && self.seats[seat].acted_at.is_none()
    }

    /// What each seat has put in on this street.
    pub fn street_bets(&self) -> Vec<Chips> {
        self.seats.iter().map(|seat| seat.street_bet).collect()
    }

    /// The least and the most that a player may raise to. Both the query and the action use this.
    fn raises_for(&self, seat: &Seat) -> Result<(Chips, Option<Chips>), BettingError> {
        let all_in = seat.stack().map(|stack| seat.street_bet + stack);
        if let Some(all_in) = all_in.filter(|&all_in| all_in <= self.bet) {
            return Err(BettingError::OverStack(all_in));
        }
        let is_free = self.raise_rule == RaiseRule::Free;
        if !is_free && seat.acted_at.is_some_and(|then| self.bet - then < self.full_raise) {
            return Err(BettingError::NotReopened);
        }
        let full = self.bet + self.full_raise;
        let (least, most) = match self.limit {
            Limit::FixedLimit { cap: Some(cap), .. } if self.raises >= cap => {
                return Err(BettingError::Capped(cap));
            }
            Limit::FixedLimit { .. } => (full, Some(full)),
            limit => {
                let pot_after_call = || {
                    self.seats.iter().map(|seat| seat.ante + seat.bets).sum::<Chips>() + self.bet
                        - seat.street_bet
                };
                let most = matches!(limit, Limit::PotLimit { .. })
                    .then(|| full.max(self.bet + pot_after_call()));
                (if is_free { self.bet + self.coin } else { full }, most)
            }
        };
        Ok((all_in.map_or(least, |all_in| all_in.min(least)), most.into_iter().chain(all_in).min()))
    }

    fn check_raise(&self, seat: &Seat, to: Chips) -> Result<(), BettingError> {
        let all_in = seat.stack().map(|stack| seat.street_bet + stack);
        match self.raises_for(seat) {
            _ if to <= self.bet => Err(BettingError::NotARaise(self.bet)),
            Ok((least, _)) if to < least => Err(BettingError::TooSmall(least)),
            Ok((_, Some(most))) if to > most && Some(most) == all_in => {
                Err(BettingError::OverStack(most))
            }
            Ok((_, Some(most))) if to > most => Err(BettingError::OverLimit(most)),
            range => range.map(drop),
        }
    }

    /// Finds the next to act, from seat `from` on, or ends the street.
    fn pass_turn(&mut self, from: usize) {
        let players = self.seats.len();
        let must_act = |&at: &usize| {
            let seat = &self.seats[at];
            // With everyone else all in, there is nothing to decide but whether to call.
            let is_contested = || {
                let mut others =
                    self.in_hand().filter(|&other| other != at).map(|other| &self.seats[other]);
                let keeps_turn =
                    self.raise_rule == RaiseRule::Free && self.street == Street::Preflop;
                others.any(|other| {
                    keeps_turn || other.can_act() || other.street_bet > seat.street_bet
                })
            };
            seat.can_act()
                && (seat.acted_at.is_none() || seat.street_bet < self.bet)
                && is_contested()
        };
        if let Some(seat) = (from..from + players).map(|at| at % players).find(must_act) {
            self.next = Next::Act(seat);
            return;
        }
        self.return_uncalled_bet();
        let street =
            Street::ALL.get(self.street as usize + 1).filter(|_| self.in_hand().count() > 1);
        self.next = street.map_or(Next::End, |&street| Next::Deal(street));
    }

    fn return_uncalled_bet(&mut self) {
        let mut bets: Vec<(Chips, usize)> =
            self.seats.iter().map(|seat| seat.street_bet).zip(0..).collect();
        bets.sort_unstable();
        if let [.., (called, _), (highest, seat)] = bets[..] {
            self.seats[seat].put_in(called - highest);
        }
    }
}

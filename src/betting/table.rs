//! One hand's betting: the forced bets, and whose turn it is.

use super::{Action, BettingError, Chips, HouseRules, Limit, Next, RaiseRule, Setup, Street};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Seat {
    /// The starting stack, up to the table's cap, and the rest of it.
    start: Option<Chips>,
    over_cap: Chips,
    pub ante: Chips,
    /// Whether this player can win only as much of each ante as they paid.
    pub ante_is_short: bool,
    /// The bets of all streets so far, and of this one.
    pub bets: Chips,
    pub street_bet: Chips,
    /// The bet that this player's last action on this street left standing.
    pub acted_at: Option<Chips>,
    pub folded: bool,
    /// Whether the forced bets took all of this player's chips.
    is_forced_all_in: bool,
}

impl Seat {
    pub fn stack(&self) -> Option<Chips> {
        self.start.map(|start| start - self.ante - self.bets)
    }

    pub fn can_act(&self) -> bool {
        !self.folded && self.stack() != Some(Chips::ZERO)
    }

    pub fn at_most_all_in(&self, amount: Chips) -> Chips {
        self.stack().map_or(amount, |stack| amount.min(stack))
    }

    fn put_in(&mut self, amount: Chips) {
        self.bets += amount;
        self.street_bet += amount;
    }
}

/// The state of one hand's betting.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub(super) seats: Vec<Seat>,
    pub(super) limit: Limit,
    pub(super) raise_rule: RaiseRule,
    street: Street,
    next: Next,
    /// The amount to match on this street.
    pub(super) bet: Chips,
    /// The size of a full raise.
    pub(super) full_raise: Chips,
    /// The number of full bets and raises on this street, and the amount that the last was to.
    pub(super) raises: u32,
    pub(super) last_full_bet: Chips,
    /// What is missing from short and dead blinds. The pot limit counts it before the flop.
    pub(super) unposted_blinds: Chips,
    /// The smallest unit seen, below which a pot is not split.
    pub(super) unit: Chips,
    pub(super) house: HouseRules,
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
            let over_cap = start.zip(setup.house.cap).map(|(start, cap)| start - start.min(cap));
            let over_cap = over_cap.unwrap_or_default();
            let mut seat = Seat {
                start: start.map(|start| start - over_cap),
                over_cap,
                ante: Chips::ZERO,
                ante_is_short: false,
                bets: Chips::ZERO,
                street_bet: Chips::ZERO,
                acted_at: None,
                folded: false,
                is_forced_all_in: false,
            };
            let (ante, blind) = (forced(&setup.antes, at), forced(&setup.blinds, at));
            seat.ante = seat.at_most_all_in(ante);
            seat.ante_is_short = setup.ante_trimming && seat.ante < ante;
            seat.put_in(seat.at_most_all_in(blind.abs()));
            seat.is_forced_all_in = !seat.can_act();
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
        let blinds_due: Chips = setup.blinds.iter().map(|blind| blind.abs()).sum();
        let unposted_blinds = blinds_due - seats.iter().map(|seat| seat.bets).sum();
        let bet_size = setup.limit.bet_size(Street::Preflop);
        let mut table = Self {
            seats,
            limit: setup.limit,
            raise_rule: setup.raise_rule,
            street: Street::Preflop,
            next: Next::End,
            bet,
            full_raise: if matches!(setup.limit, Limit::FixedLimit { .. })
                || setup.house.has_small_raise_over_straddle
            {
                bet_size
            } else {
                bet.max(bet_size)
            },
            raises: (bet > Chips::ZERO).into(),
            last_full_bet: bet,
            unposted_blinds,
            unit: setup.unit(),
            house: setup.house,
        };
        table.pass_turn(biggest + 1);
        Ok(table)
    }

    /// A hand that starts on a later `street`, with `pot` in the middle. The setup has no blinds.
    pub(crate) fn starting_on(
        street: Street,
        pot: Chips,
        mut setup: Setup,
    ) -> Result<Self, BettingError> {
        setup.house.money = pot;
        let mut table = Self { next: Next::Deal(street), ..Self::new(&setup)? };
        table.deal().map(|_| table)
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
        self.seats.iter().map(|seat| Some(seat.stack()? + seat.over_cap)).collect()
    }

    /// The number of bets and raises on this street, of which a big blind is the first.
    pub(crate) fn raises(&self) -> u32 {
        self.raises
    }

    /// What this seat has put in on this street, and the most that it can add.
    pub(crate) fn bet_and_stack(&self, seat: usize) -> (Chips, Option<Chips>) {
        (self.seats[seat].street_bet, self.seats[seat].stack())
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

    /// Takes this seat's action. An illegal one is an error, and changes nothing.
    pub fn act(&mut self, seat: usize, action: Action) -> Result<(), BettingError> {
        if self.next != Next::Act(seat) {
            return Err(BettingError::OutOfTurn(self.next));
        }
        match action {
            Action::Fold => self.seats[seat].folded = true,
            Action::Check | Action::Call | Action::CheckOrCall => {
                let player = &mut self.seats[seat];
                let to_call = player.at_most_all_in(self.bet - player.street_bet);
                if action == Action::Check && to_call > Chips::ZERO {
                    return Err(BettingError::Owed(to_call));
                }
                player.put_in(to_call);
            }
            Action::Bet(to) | Action::RaiseTo(to) => {
                self.check_raise(&self.seats[seat], to)?;
                if self.counts_as_full(to - self.raise_base()) {
                    (self.raises, self.last_full_bet) = (self.raises + 1, to);
                }
                self.full_raise = self.full_raise.max(to - self.bet);
                (self.bet, self.unit) = (to, self.unit.min(to.unit()));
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
        (self.last_full_bet, self.unposted_blinds) = (Chips::ZERO, Chips::ZERO);
        self.full_raise = self.limit.bet_size(street);
        self.pass_turn(0);
        Ok(street)
    }

    /// Takes an action that logs show out of turn, and says whether this is one:
    ///
    /// - the only player who is not all in checks, once a street, though there is nobody to bet at;
    /// - an absent player, all in from a forced bet, is folded before the flop.
    pub(crate) fn act_without_turn(&mut self, seat: usize, action: Action) -> bool {
        let player = &self.seats[seat];
        if player.folded || player.acted_at.is_some() || self.in_hand().count() < 2 {
            return false;
        }
        match action {
            Action::Check | Action::CheckOrCall if self.is_betting_over() && player.can_act() => {
                self.seats[seat].acted_at = Some(self.bet);
            }
            Action::Fold if player.is_forced_all_in && self.street == Street::Preflop => {
                self.seats[seat].folded = true;
                self.pass_turn(if let Next::Act(waiting) = self.next { waiting } else { 0 });
            }
            _ => return false,
        }
        true
    }

    /// Counts a small blind that nobody posted toward the pot limit.
    pub(crate) fn add_dead_small_blind(&mut self, amount: Chips) {
        self.unposted_blinds += amount;
    }

    /// What each seat has put in on this street.
    pub fn street_bets(&self) -> Vec<Chips> {
        self.seats.iter().map(|seat| seat.street_bet).collect()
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
        if let Some(seat) = (from..players).chain(0..from).find(must_act) {
            self.next = Next::Act(seat);
            return;
        }
        self.return_uncalled_bet();
        let street =
            Street::ALL.get(self.street as usize + 1).filter(|_| self.in_hand().count() > 1);
        self.next = street.map_or(Next::End, |&street| Next::Deal(street));
    }

    fn return_uncalled_bet(&mut self) {
        let bets = || self.seats.iter().map(|seat| seat.street_bet).zip(0..);
        let Some((highest, seat)) = bets().max() else { return };
        let called = bets().filter(|it| it.1 != seat).map(|it| it.0).max().unwrap_or(highest);
        self.seats[seat].put_in(called - highest);
    }
}

//! The players, the forced bets and the rules of one hand.

use super::{BettingError, Chips, Limit, Street};

/// When a raise is large enough, and who may answer it with another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RaiseRule {
    /// A raise is at least the last full one, or all in. Less than a full raise does not reopen
    /// the betting for those who have acted. In fixed-limit, half a bet counts as a full one.
    #[default]
    Casino,
    /// There is no smallest raise, and every raise reopens the betting. Before the flop a player
    /// gets a turn even if the others are all in for less.
    Free,
}

/// All that is settled before a hand's first action.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Setup {
    pub(super) stacks: Vec<Option<Chips>>,
    pub(super) antes: Vec<Chips>,
    pub(super) blinds: Vec<Chips>,
    pub(super) limit: Limit,
    pub(super) raise_rule: RaiseRule,
    pub(super) ante_trimming: bool,
    pub(crate) house: HouseRules,
}

/// What a poker site may add to the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct HouseRules {
    /// What the house adds to the main pot.
    pub money: Chips,
    /// The most that a player may put in during one hand.
    pub cap: Option<Chips>,
    /// Whether pots are split to the cent even if every amount is whole.
    pub has_cents: bool,
    /// Whether a raise may be short if it is for all that any opponent has, as on PokerNow.
    pub has_effective_all_in: bool,
    /// Whether the first raise over a straddle need only be by a big blind.
    pub has_small_raise_over_straddle: bool,
}

impl Setup {
    /// A table with these stacks, seat by seat, under casino rules and with no forced bets.
    pub fn new(stacks: impl IntoIterator<Item = impl Into<Chips>>, limit: Limit) -> Self {
        let stacks = stacks.into_iter().map(|stack| Some(stack.into())).collect();
        Self {
            stacks,
            antes: Vec::new(),
            blinds: Vec::new(),
            limit,
            raise_rule: RaiseRule::Casino,
            ante_trimming: false,
            house: HouseRules::default(),
        }
    }

    /// Sets the stacks, where `None` is one that is not known and never runs out.
    pub fn stacks(self, stacks: impl IntoIterator<Item = Option<Chips>>) -> Self {
        Self { stacks: stacks.into_iter().collect(), ..self }
    }

    /// Sets the small blind, the big blind and any straddles, seat by seat. A negative one is a
    /// newcomer's post, which is live but does not change who acts first.
    ///
    /// With two players the button, seat 1, posts the first of them.
    pub fn blinds(self, blinds: impl IntoIterator<Item = impl Into<Chips>>) -> Self {
        Self { blinds: blinds.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the antes, in the order of the blinds. They are dead money.
    pub fn antes(self, antes: impl IntoIterator<Item = impl Into<Chips>>) -> Self {
        Self { antes: antes.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets whether a player who cannot cover the ante wins only that much of each other's.
    pub fn ante_trimming(self, ante_trimming: bool) -> Self {
        Self { ante_trimming, ..self }
    }

    /// Sets the rule for raises.
    pub fn raise_rule(self, raise_rule: RaiseRule) -> Self {
        Self { raise_rule, ..self }
    }

    /// Each seat's stack before the forced bets, where that is known.
    pub fn starting_stacks(&self) -> &[Option<Chips>] {
        &self.stacks
    }

    /// The amounts given to [`blinds`](Self::blinds).
    pub fn blind_amounts(&self) -> &[Chips] {
        &self.blinds
    }

    /// The amounts given to [`antes`](Self::antes).
    pub fn ante_amounts(&self) -> &[Chips] {
        &self.antes
    }

    /// How much may be bet.
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// The setting of [`ante_trimming`](Self::ante_trimming).
    pub fn trims_antes(&self) -> bool {
        self.ante_trimming
    }

    /// The setting of [`raise_rule`](Self::raise_rule).
    pub fn rule_for_raises(&self) -> RaiseRule {
        self.raise_rule
    }

    /// The same table, with a zero for each seat that the antes or blinds leave out.
    pub(crate) fn padded(mut self) -> Self {
        for amounts in [&mut self.antes, &mut self.blinds] {
            amounts.resize(amounts.len().max(self.stacks.len()), Chips::ZERO);
        }
        self
    }

    /// The smallest unit that a pot is split into, before any bet shows a smaller one.
    pub(super) fn unit(&self) -> Chips {
        let largest = Chips::from(1) / if self.house.has_cents { 100 } else { 1 };
        self.amounts().filter(|&it| it != Chips::ZERO).map(Chips::unit).fold(largest, Chips::min)
    }

    /// Every known stack, forced bet and bet size.
    pub(crate) fn amounts(&self) -> impl Iterator<Item = Chips> {
        let listed = self.stacks.iter().flatten().chain(&self.antes).chain(&self.blinds);
        listed.copied().chain(self.bet_sizes())
    }

    fn bet_sizes(&self) -> [Chips; 2] {
        [Street::Preflop, Street::River].map(|street| self.limit.bet_size(street))
    }

    pub(super) fn check(&self) -> Result<(), BettingError> {
        let players = self.stacks.len();
        let mut must_be_positive = self.stacks.iter().flatten().copied().chain(self.bet_sizes());
        if !(2..=10).contains(&players) {
            Err(BettingError::Players(players))
        } else if self.antes.len().max(self.blinds.len()) > players {
            Err(BettingError::ForcedBets)
        } else if must_be_positive.any(|amount| amount <= Chips::ZERO)
            || self.antes.iter().any(|&ante| ante < Chips::ZERO)
        {
            Err(BettingError::Amount)
        } else {
            Ok(())
        }
    }
}

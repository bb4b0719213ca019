//! The rule that a table or an action breaks.

use super::{Chips, NO_NAMES, Next};

/// The rule that was broken. The table is as it was before. Messages call seat 0 `p1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BettingError {
    /// There are this many players.
    #[error("a table has 2 to 10 players, not {0}")]
    Players(usize),
    /// There are more antes or blinds than players.
    #[error("there are more antes or blinds than players")]
    ForcedBets,
    /// A stack or a bet size is not above 0, or an ante is below it.
    #[error("stacks and bet sizes must be above 0, and antes at least 0")]
    Amount,
    /// Something else comes next.
    #[error("{}", self.with_names(NO_NAMES))]
    OutOfTurn(Next),
    /// The player checked, with this much to call.
    #[error("nobody may check with {0} to call")]
    Owed(Chips),
    /// The player has only enough to go to this amount.
    #[error("nobody may bet more than they have: all in is to {0}")]
    OverStack(Chips),
    /// The smallest bet or raise is to this amount.
    #[error("a bet or raise must be full, or all in: the least is to {0}")]
    TooSmall(Chips),
    /// The betting limit allows at most this amount.
    #[error("the limit allows a bet or raise to at most {0}")]
    OverLimit(Chips),
    /// The amount does not pass the bet, which is this.
    #[error("a raise must be to more than the bet of {0}")]
    NotARaise(Chips),
    /// The player has acted, and faces less than a full raise.
    #[error("an all-in of less than a full raise does not reopen the betting: call or fold")]
    NotReopened,
    /// The street has had this many bets and raises.
    #[error("the betting is capped at {0} bets and raises: call or fold")]
    Capped(u32),
    /// The winners of a pot must be some of the seats that may win it.
    #[error("a pot must go to one or more of the players in it")]
    Winners,
    /// In fixed-limit, an all-in of less than half a bet may be completed or raised, and no more.
    #[error("the bet may be completed to {complete} or raised to {raise}, but to nothing between")]
    CompleteOrRaise {
        /// One full bet or raise, counting the all-in.
        complete: Chips,
        /// One full bet on top of the all-in.
        raise: Chips,
    },
}

impl BettingError {
    /// The message, with these names in place of `p1`, `p2` and so on.
    pub fn with_names(&self, names: &[impl AsRef<str>]) -> String {
        match self {
            Self::OutOfTurn(next) => format!("it is out of turn: {}", next.with_names(names)),
            _ => self.to_string(),
        }
    }
}

//! The rule that a table or an action breaks.

use super::{Chips, Next};

/// The rule that was broken. The table is as it was before. Messages call seat 0 `p1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error("it is out of turn: {0}")]
    OutOfTurn(Next),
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
}

//! What a line of any site's hand can mean.

use crate::betting::Chips;
use crate::history::DealtCards;

/// Something that one player does, or that is done to them.
pub enum Entry {
    Post(Post, Chips),
    /// Some of the player's cards become known, but not by a show.
    Holds(DealtCards),
    /// The same, but the file gives them though the player is not its owner.
    Reveals(DealtCards),
    Fold(DealtCards),
    /// Adds this much. A check adds nothing.
    Call(Chips),
    /// Calls, to this total for the street.
    CallTo(Chips),
    Bet(Chips),
    /// Adds this much, as a call, a bet or a raise.
    Adds(Chips),
    /// The same, and that reaches the table's cap.
    Caps(Chips),
    /// Raises to this total for the street, and by this much, if the site says.
    RaiseTo(Chips, Option<Chips>),
    Show(DealtCards),
    Muck(DealtCards),
    /// An uncalled bet comes back.
    Return(Chips),
    Collect(Chips),
    /// Takes a cash-out or insurance, which a later line must settle.
    Insures,
    /// The house pays this for a cash-out or insurance, or below 0 charges it. The pot is awarded as usual.
    CashOut(Chips),
    /// The house pays this, and keeps whatever the player wins.
    CashOutForPot(Chips),
    /// Pays this outside the pot, as for a 7-2 bounty, and to this player, if the site says.
    SidePayment(Chips, Option<usize>),
    /// Gets this much in all from side payments.
    SideWinnings(Chips),
    /// A line that moves no chips.
    Notice,
}

/// The kinds of forced bet.
#[derive(Clone, Copy, PartialEq)]
pub enum Post {
    Ante,
    /// What everyone puts in, to go straight to the flop.
    BombPot,
    /// Live if it is the first, and otherwise dead.
    SmallBlind,
    /// The first is the big blind, and any other a newcomer's.
    BigBlind,
    /// A dead small blind and a live big one, in one amount.
    BothBlinds,
    Dead,
    /// A live big blind out of position. Any small blind that the player has posted is part of it.
    Newcomer,
    /// The amount is the player's total for the street.
    Straddle,
}

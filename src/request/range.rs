//! The question of `range`.

use serde::Deserialize;

use super::{Cards, Hands};
use crate::Game;
use crate::error::{Error, ensure};
use crate::range::board::{Board, ClassFilter, known_cards};
use crate::report::{AnyRangeReport, OmahaRangeReport, RangeReport};

/// A range's size and grid, and how it hits a board.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "DescribeRangeRequest", rename_all = "camelCase", optional_fields)
)]
pub struct DescribeRange {
    /// A range, or in the program @FILE with one
    #[cfg_attr(feature = "cli", arg(value_name = "TEXT"))]
    pub range: Hands,
    /// The game, or an alias such as nlhe, plo, plo8 or 6+
    #[cfg_attr(feature = "cli", arg(long, default_value = "holdem"))]
    pub game: Game,
    /// The cards in an Omaha hand: 4, 5 or 6, and by default 4
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<usize>))]
    pub hole_cards: Option<usize>,
    /// List the made hands and the draws on this flop, turn or river
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub board: Cards,
    /// Cards that no hand can hold
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub dead: Cards,
    /// Keep only the hands of these classes, as in "top pair+,flush draw". After a made class, + adds the
    /// stronger ones, and "or worse" the weaker
    #[cfg_attr(feature = "cli", arg(long, value_name = "CLASSES"))]
    pub keep: Option<String>,
    /// Whether it is an error to be left with no hands
    #[cfg_attr(feature = "cli", arg(skip = true))]
    #[serde(skip)]
    pub needs_hands: bool,
}

pub(super) fn check_hole_cards(game: Game, hole_cards: Option<usize>) -> Result<(), Error> {
    let (Some(given), (least, most)) = (hole_cards, game.hole_cards().into_inner()) else {
        return Ok(());
    };
    ensure!(least < most || given == least, Value "hole_cards", "--hole-cards is for Omaha, but the game is {game}: choose omaha with --game");
    ensure!((least..=most).contains(&given), Value "hole_cards", "--hole-cards is from {least} to {most}, not {given}");
    Ok(())
}

impl DescribeRange {
    /// Answers the request.
    pub fn run(&self, notes: &mut Vec<String>) -> Result<AnyRangeReport, Error> {
        let (game, dead) = (self.game, self.dead.set());
        let board = Some(self.board.set()).filter(|board| !board.is_empty());
        ensure!(game.has_board(), Value "game", "{game} has no ranges: they are for hold'em, short deck and Omaha");
        let known = known_cards(game, board, dead)?;
        check_hole_cards(game, self.hole_cards)?;
        let keep = self.keep.as_deref().map(str::parse::<ClassFilter>).transpose();
        let keep = keep.map_err(|error| error.about("keep"))?;
        ensure!(keep.is_none() || board.is_some(), Value "keep", "--keep needs a board: give --board");
        let require = |combos: usize, cause: &str| {
            ensure!(combos > 0 || !self.needs_hands, Range "range", "{cause}");
            Ok(())
        };
        let empty = "the range is empty: no hand has a weight above 0";
        let blocked = "every hand of the range has a card that is on the board or dead";
        let nothing_kept = "--keep leaves nothing: no hand of the range has those classes";
        if game.is_omaha() {
            let hole_cards = self.hole_cards.unwrap_or(*game.hole_cards().start());
            let mut range =
                self.range.omaha_range(hole_cards, notes).map_err(|it| it.on("range"))?;
            require(
                range.without_cards(known).len(),
                if range.is_empty() { empty } else { blocked },
            )?;
            let Some(board) = board else {
                return Ok(AnyRangeReport::Omaha(OmahaRangeReport::new(&range, known)));
            };
            let mut text = self.range.text().unwrap_or_default().trim().to_string();
            if let Some(keep) = keep {
                (range, text) =
                    (range.keep(&keep, board)?, format!("{text} {{{keep} on {}}}", self.board));
                require(range.without_cards(dead).len(), nothing_kept)?;
            }
            return OmahaRangeReport::on_board(&range, &text, board, dead)
                .map(AnyRangeReport::Omaha);
        }
        let range = self.range.range(game, notes).map_err(|error| error.on("range"))?;
        let live = range.without_cards(known);
        require(live.len(), if range.is_empty() { empty } else { blocked })?;
        let Some(board) = board else { return Ok(AnyRangeReport::Combos(RangeReport::new(&live))) };
        let board = Board::new(game, board)?;
        let mut breakdown = board.breakdown(&live, dead)?;
        if let Some(kept) = keep.map(|keep| breakdown.keep(&keep)) {
            require(kept.len(), nothing_kept)?;
            breakdown = board.breakdown(&kept, dead)?;
        }
        Ok(AnyRangeReport::Combos(RangeReport::on_board(&breakdown)))
    }
}

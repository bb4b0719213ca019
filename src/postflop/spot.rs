//! The question that the solver answers.

use std::ptr;

use super::{Line, Lock, Player, Sizes};
use crate::betting::{Action, Chips, Limit, Next, Setup, Step, Street, Table};
use crate::error::{Error, ensure, error};
use crate::range::Range;
use crate::range::board::known_cards;
use crate::tournament::Tournament;
use crate::tree::{MAX_SIZES, Payoff, Rake, Size, Tree, actions_with};
use crate::{Card, CardSet, Game};

const MAX_CHIPS: u32 = 1_000_000_000;

/// Values are 32-bit floats, whose rounding grows with the stack while the target is a share of the
/// pot.
const MAX_STACK_TO_POT: u32 = 1000;

/// Card removal subtracts the blocked weight from the total, which loses a digit for each factor of
/// ten between the total and what is left. At this share, four of a float's seven digits remain.
const MIN_UNBLOCKED_SHARE: f64 = 1e-3;

/// A combo that faces less than this share of the opposing weight is as good as never dealt, and its EV would be
/// mostly rounding error.
pub(super) const MIN_FACED_SHARE: f64 = 1e-9;

/// `examples/default_sizes.rs` measures what a player loses by keeping to them.
const DEFAULT_BETS: [&str; 2] = ["66%", "river: 66%,150%"];
const DEFAULT_THRESHOLD: f64 = 0.2;
const DEFAULT_RAISES: &str = "3x";

/// Two ranges on a board, and the betting that they may do. Make one with [`Spot::new`], and then
/// set any other fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Hold'em or short deck.
    pub game: Game,
    /// OOP's and IP's.
    pub ranges: [Range; 2],
    /// A flop, a turn or a river.
    pub board: CardSet,
    /// The order in which to show its cards, if this lists them.
    pub board_order: Vec<Card>,
    /// The chips in the middle.
    pub pot: Chips,
    /// The chips that each player has behind.
    pub stacks: [Chips; 2],
    /// The bet sizes. They start as `66%` and `river: 66%,150%`. Where no list applies, nobody bets.
    pub bets: Vec<Sizes>,
    /// The raise sizes. It starts as one list, `3x`. Where no list applies, nobody raises.
    pub raises: Vec<Sizes>,
    /// The sizes of OOP's lead after calling on the street before. Where no list applies, they are
    /// the bet sizes.
    pub donks: Vec<Sizes>,
    /// The most raises on one street, not counting the bet.
    pub max_raises: Option<u32>,
    /// A bet or raise becomes all in if it would leave less than this share of the pot after a call.
    /// By default that is 20% with the default `bets`, and otherwise nothing.
    pub all_in_threshold: Option<f64>,
    /// The share of the final pot that the house takes, from 0 to 1. An uncalled bet is not raked.
    pub rake: f64,
    /// The most chips that the house takes.
    pub rake_cap: Option<f64>,
    /// With one, play is for prizes, and an EV is a prize equity. Its `others` are all the other players.
    pub tournament: Option<Tournament>,
    /// Fixed strategies. Where two cover one combo at one decision, the later counts.
    pub locks: Vec<Lock>,
    /// Whether the locked player keeps to the equilibrium everywhere else. The other then makes a best response, and
    /// [`Solver::leak`](super::Solver::leak) says what that gains.
    pub freeze: bool,
    /// Actions of the first street that come before the first decision, such as `check, bet 50`. The pot and the stacks
    /// are from before them, and the ranges from after.
    pub played: Line,
    /// A bet or raise that only the first decision has, besides its sizes.
    pub(crate) added_size: Option<Chips>,
}

impl Spot {
    /// A hold'em spot with the default sizes, and no caps, rake or locks.
    pub fn new(
        oop: Range,
        ip: Range,
        board: CardSet,
        pot: impl Into<Chips>,
        stack: impl Into<Chips>,
    ) -> Self {
        let list = |text: &str| vec![text.parse().expect("the defaults are sizes")];
        Self {
            game: Game::Holdem,
            ranges: [oop, ip],
            board,
            board_order: board.iter().collect(),
            pot: pot.into(),
            stacks: [stack.into(); 2],
            bets: default_bets(board),
            raises: list(DEFAULT_RAISES),
            donks: Vec::new(),
            max_raises: None,
            all_in_threshold: None,
            rake: 0.0,
            rake_cap: None,
            tournament: None,
            locks: Vec::new(),
            freeze: false,
            played: Line::default(),
            added_size: None,
        }
    }

    /// The betting in words, such as `bets 33%,75%; raises 3x; rake 5%, at most 3`. A list that
    /// counts on no street of this spot is marked `(unused)`.
    pub fn describe_betting(&self) -> String {
        let mut parts = Vec::from_iter((self.played != Line::default()).then(|| self.played.end()));
        // Nobody is known to have called before the first street, so it has no donk bets.
        let (streets, later_streets) =
            (self.streets(), self.streets().get(1..).unwrap_or_default());
        for (name, lists, streets, players) in [
            ("bets", &self.bets, streets, &Player::ALL[..]),
            ("raises", &self.raises, streets, &Player::ALL),
            ("donks", &self.donks, later_streets, &[Player::Oop]),
        ] {
            for list in lists {
                let counts = |street, player| {
                    Sizes::choose(lists, street, player).is_some_and(|it| ptr::eq(it, list))
                };
                let is_used = streets
                    .iter()
                    .any(|&street| players.iter().any(|&player| counts(street, player)));
                parts.push(format!("{name} {list}{}", if is_used { "" } else { " (unused)" }));
            }
        }
        let percent = |share: f64| format!("{}%", (100.0 * share) as f32);
        parts.extend(self.max_raises.map(|most| format!("raises on a street at most {most}")));
        if self.threshold() > 0.0 {
            parts.push(format!("all-in threshold {}", percent(self.threshold())));
        }
        if self.rake > 0.0 {
            let cap = self.rake_cap.map(|cap| format!(", at most {cap}")).unwrap_or_default();
            parts.push(format!("rake {}{cap}", percent(self.rake)));
        }
        parts.extend(self.tournament.iter().map(|it| it.describe(2)));
        parts.join("; ")
    }

    /// The stack, or both if they differ, as in `600 and 2400`.
    pub fn describe_stacks(&self) -> String {
        let [oop, ip] = self.stacks;
        if oop == ip { oop.to_string() } else { format!("{oop} and {ip}") }
    }

    /// The board's cards, in the order to show them.
    pub fn board_in_order(&self) -> Vec<Card> {
        let is_listed = CardSet::distinct(self.board_order.iter().copied()) == Ok(self.board);
        if is_listed { self.board_order.clone() } else { self.board.iter().collect() }
    }

    /// The all-in threshold that applies.
    pub(crate) fn threshold(&self) -> f64 {
        let has_default = self.bets == default_bets(self.board);
        self.all_in_threshold.unwrap_or(if has_default { DEFAULT_THRESHOLD } else { 0.0 })
    }

    /// Whether the locks start from the equilibrium, which must then be solved first.
    pub(super) fn needs_equilibrium(&self) -> bool {
        self.freeze || self.locks.iter().any(Lock::is_shift)
    }

    /// The streets that are played.
    fn streets(&self) -> &'static [Street] {
        Street::ALL.get(self.board.len().saturating_sub(2)..).unwrap_or_default()
    }

    pub(super) fn effective_stack(&self) -> Chips {
        self.stacks[0].min(self.stacks[1])
    }

    pub(super) fn payoff(&self) -> Result<Box<dyn Payoff>, Error> {
        let with_half_the_pot = self.stacks.map(|stack| stack.to_f64() + self.pot.to_f64() / 2.0);
        Ok(match &self.tournament {
            Some(tournament) => Box::new(tournament.payoff(&with_half_the_pot)?),
            None => Box::new(Rake { share: self.rake, cap: self.rake_cap }),
        })
    }

    /// Whether the two EVs always add up to the pot.
    pub(super) fn is_zero_sum(&self) -> bool {
        self.rake == 0.0 && self.tournament.is_none()
    }

    /// Checks all but the ranges and the locks.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.game.require_two_cards("the postflop solver")?;
        known_cards(self.game, Some(self.board), CardSet::EMPTY)?;
        let is_within = |chips: Chips| chips > Chips::ZERO && chips <= MAX_CHIPS.into();
        ensure!(is_within(self.pot), Value "pot", "the pot is above 0, and at most {MAX_CHIPS} chips");
        let is_shallow = self.effective_stack() <= self.pot * MAX_STACK_TO_POT;
        ensure!(self.stacks.into_iter().all(is_within) && is_shallow, Value "stack", "the stack is above 0, and at most {MAX_CHIPS} chips and {MAX_STACK_TO_POT} pots");
        let is_amount = |number: f64| number.is_finite() && number >= 0.0;
        ensure!((0.0..=1.0).contains(&self.rake), Value "rake", "the rake is from 0% to 100%");
        ensure!(self.rake == 0.0 || self.tournament.is_none(), Value "rake", "a tournament's pots have no rake: give --rake or --prizes, not both");
        ensure!(self.rake_cap.is_none_or(is_amount), Value "rake_cap", "the rake's cap is a number from 0 up");
        ensure!(is_amount(self.threshold()), Value "all_in_threshold", "the all-in threshold is from 0% up");
        for list in self.bets.iter().chain(&self.donks) {
            let has_multiple = list.sizes.iter().any(|size| matches!(size, Size::Times(_)));
            ensure!(!has_multiple, Value "bets", "{list} has a multiple, which only a raise can be: write a bet as a share of the pot, such as 75%");
        }
        let has_ip_donks = self.donks.iter().any(|list| list.scope.player == Some(Player::Ip));
        ensure!(!has_ip_donks, Value "donks", "a donk bet is OOP's lead, so IP has none");
        Ok(())
    }

    /// The game tree of a spot that has been checked.
    pub(super) fn tree(&self) -> Result<Tree, Error> {
        // The smallest bet is a whole chip if every amount is whole, and otherwise a hundredth or less.
        let sizes =
            self.bets.iter().chain(&self.raises).chain(&self.donks).flat_map(|it| &it.sizes);
        let amounts =
            sizes.filter_map(|size| if let Size::Chips(to) = size { Some(*to) } else { None });
        let unit = amounts
            .chain(self.played.amounts())
            .chain(self.stacks)
            .map(Chips::unit)
            .fold(self.pot.unit(), Chips::min);
        let mut setup = Setup::new(self.stacks, Limit::NoLimit { min_bet: unit });
        setup.house.cap = Some(self.effective_stack());
        let mut start = Table::starting_on(self.streets()[0], self.pot, setup)?;
        let names: Vec<String> = Player::ALL.map(|player| player.to_string()).into();
        let played = self.played.play(start.clone(), &names).map_err(|it| it.about("played"))?;
        played
            .into_iter()
            .zip([0, 1].into_iter().cycle())
            .try_for_each(|(action, seat)| start.act(seat, action))?;
        ensure!(matches!(start.awaits(), Next::Act(_)), Action "played", "--played ends this street's betting: leave out its last action, or start on the next street");
        let threshold = self.threshold();
        Tree::new(start, Street::River, names, &|table, steps| {
            let sizes = self.sizes(table, steps).unwrap_or_default();
            let Some(added) = self.added_size.filter(|_| steps.is_empty()) else {
                return actions_with(table, sizes, threshold);
            };
            let kept = actions_with(table, sizes, threshold)
                .into_iter()
                .filter_map(Action::amount)
                .take(MAX_SIZES - 1);
            actions_with(table, &Vec::from_iter(kept.chain([added]).map(Size::Chips)), 0.0)
        })
    }

    /// The sizes of the player to act.
    fn sizes(&self, table: &Table, steps: &[Step]) -> Option<&[Size]> {
        let Next::Act(seat) = table.awaits() else { return None };
        let choose = |lists| Sizes::choose(lists, table.street(), Player::ALL[seat]);
        let list = match steps {
            _ if table.raises() > self.max_raises.unwrap_or(u32::MAX) => None,
            _ if table.current_bet() > Chips::ZERO => choose(&self.raises),
            [.., Step::Act(0, Action::Call), Step::Deal(_)] => {
                choose(&self.donks).or(choose(&self.bets))
            }
            _ => choose(&self.bets),
        };
        list.map(|list| &list.sizes[..])
    }

    /// Each player's combos that can be dealt against some combo of the other's, with the largest
    /// weight scaled to 1.
    pub(super) fn live_ranges(&self) -> Result<[Range; 2], Error> {
        let mut ranges = self.ranges.clone();
        for (player, range) in Player::ALL.into_iter().zip(&mut ranges) {
            range.combos().try_for_each(|(combo, _)| self.game.check_deck(combo))?;
            *range = scaled(&range.without_cards(self.board));
            let empty = || {
                error!(
                    Range,
                    "{player}'s range is empty, or every hand of it has a card of the board"
                )
            };
            (!range.is_empty()).then_some(()).ok_or_else(|| empty().on(player.name()))?;
        }
        let [oop, ip] = [0, 1].map(|player| {
            let faced = unblocked_weights(&ranges[player], &ranges[1 - player]);
            let live = ranges[player].combos().zip(faced).filter(|&(_, faced)| faced > 0.0);
            scaled(
                &Range::from_combos(live.map(|(combo, _)| combo)).expect("they came from a range"),
            )
        });
        let all_pairs = oop.total_weight() * ip.total_weight();
        ensure!(
            dealt_weight(&oop, &ip) > MIN_UNBLOCKED_SHARE * all_pairs,
            Range,
            "the ranges cannot be dealt together: over 99.9% of the pairs of hands, by weight, share a card"
        );
        Ok([oop, ip])
    }
}

fn default_bets(board: CardSet) -> Vec<Sizes> {
    let lists = DEFAULT_BETS.iter().skip(usize::from(board.len() == 5));
    lists.map(|list| list.parse().expect("the defaults are sizes")).collect()
}

/// The range with its largest weight made 1.
pub(super) fn scaled(range: &Range) -> Range {
    let largest = range.weights().iter().copied().fold(0.0, f64::max);
    Range::from_combos(range.combos().map(|(combo, weight)| (combo, weight / largest)))
        .expect("no weight is above the largest")
}

/// For each combo of `own`, the weight of the `opponent`'s combos that share no card with it.
pub(super) fn unblocked_weights(own: &Range, opponent: &Range) -> Vec<f64> {
    /// Below this share of the total, subtracting what is blocked would leave mostly rounding error.
    const FEW: f64 = 1e-4;
    let (total, mut by_card) = (opponent.total_weight(), [0.0; Card::ALL.len()]);
    for (combo, weight) in opponent.combos() {
        combo.iter().for_each(|card| by_card[usize::from(card.index())] += weight);
    }
    let faced = |(combo, _): (CardSet, f64)| {
        let blocked: f64 = combo.iter().map(|card| by_card[usize::from(card.index())]).sum();
        let left = total - blocked + opponent.weight(combo);
        if left > FEW * total { left } else { opponent.without_cards(combo).total_weight() }
    };
    own.combos().map(faced).collect()
}

/// The weight of all the pairs of combos that share no card.
pub(crate) fn dealt_weight(first: &Range, second: &Range) -> f64 {
    let faced = unblocked_weights(first, second);
    first.combos().zip(faced).map(|((_, weight), faced)| weight * faced).sum()
}

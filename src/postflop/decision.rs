//! The solution at one decision: the ranges that get there, the strategy and the EVs.

use super::{Action, Line, Player};
use crate::betting::Chips;
use crate::range::board::{Draw, Hit, MadeClass};
use crate::range::{HandClass, Range};
use crate::text::run_together;
use crate::{Card, CardSet, Game};

/// The solution at one decision. EVs count from here on, so folding is worth 0. In a tournament
/// they are prize equities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The steps that lead here.
    pub line: Line,
    /// With the cards dealt on the way.
    pub board: CardSet,
    /// The same, in the order dealt.
    pub cards: Vec<Card>,
    /// With the bets so far, called or not.
    pub pot: Chips,
    /// What that is worth: its chips, or in a tournament the mean of what winning it gains each player.
    pub pot_worth: f64,
    /// The chips that each player has behind.
    pub stacks: [Chips; 2],
    /// Whose decision it is.
    pub to_act: Player,
    /// Check, or fold and call, and then the sizes in rising order.
    pub actions: Vec<Action>,
    /// The one of them that is a bet or raise of the whole stack.
    pub all_in: Option<Action>,
    /// For each bet or raise, what it adds to a call, as a share of the pot after that call.
    pub pot_shares: Vec<Option<f64>>,
    /// How often each action is taken.
    pub shares: Vec<f64>,
    /// How often play gets here, given the cards dealt.
    pub probability: f64,
    /// That of the play from here on, for the ranges that arrive, in chips.
    pub exploitability: f64,
    /// Whether the play from here on was solved again, to bring that down to the target.
    pub is_solved_again: bool,
    /// Whether a lock covers this decision.
    pub is_locked: bool,
    /// Each player's EV.
    pub ev: [f64; 2],
    /// Each player's share of the pot if nobody bet again.
    pub equity: [f64; 2],
    /// The combos of the player to act that can be here, in the order of the 13 × 13 grid.
    pub combos: Vec<ComboStrategy>,
    /// The hand that [`decision_for`](super::Solver::decision_for) was asked about. If it is outside the range, or all but
    /// never gets here, its weight is 0 and it makes a best response.
    pub hand: Option<ComboStrategy>,
    pub(super) ranges: [Range; 2],
    pub(super) game: Game,
}

/// What one combo does at a decision.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ComboStrategy {
    /// The two cards.
    pub combo: CardSet,
    /// Its weight at the start, times how often it takes this line.
    pub weight: f64,
    /// Against the opponent's range here.
    pub equity: f64,
    /// With its strategy.
    pub ev: f64,
    /// How often it takes each action.
    pub strategy: Vec<f64>,
    /// The EV of each action. It has none if locks keep every combo from it and play would go on,
    /// since the opponent has then learnt no reply.
    pub action_evs: Vec<Option<f64>>,
    /// How often the player holds it here, which allows for the opponent's cards.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) frequency: f64,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) hit: Hit,
}

/// What a class of hands does at a decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupStrategy<Class> {
    /// The class.
    pub class: Class,
    /// The sum of its combos' weights.
    pub weight: f64,
    /// How often it takes each action.
    pub strategy: Vec<f64>,
}

impl Decision {
    /// A player's range here, with weights rounded to four decimals.
    pub fn range(&self, player: Player) -> Range {
        rounded(&self.ranges[player as usize])
    }

    /// An action's name and its share of the pot, such as `bet 73 (33%)` or `all in 890 (405%)`.
    pub fn label(&self, action: Action) -> String {
        let share = self.actions.iter().zip(&self.pot_shares).find(|it| *it.0 == action);
        let share = share.and_then(|it| *it.1).map(|share| format!(" ({:.0}%)", 100.0 * share));
        match action.amount().filter(|_| self.all_in == Some(action)) {
            Some(total) => format!("all in {total}{}", share.unwrap_or_default()),
            None => format!("{action}{}", share.unwrap_or_default()),
        }
    }

    /// Who acts and where, such as `IP to act after "check" on Qs9h5h, pot 220`.
    pub fn describe(&self) -> String {
        let Self { to_act, line, cards, pot, .. } = self;
        format!("{to_act} to act {} on {}, pot {pot}", line.end(), run_together(cards))
    }

    /// The strategy of each made class that is here, strongest first.
    pub fn by_made_class(&self) -> Vec<GroupStrategy<MadeClass>> {
        self.groups(MadeClass::strongest_first(self.game), |combo, class| combo.hit.made == class)
    }

    /// The strategy of each draw that is here.
    pub fn by_draw(&self) -> Vec<GroupStrategy<Draw>> {
        self.groups(Draw::ALL.iter().copied(), |combo, draw| combo.hit.draws.contains(draw))
    }

    /// The strategy of each cell of the 13 × 13 grid that is here.
    pub fn by_hand(&self) -> Vec<GroupStrategy<HandClass>> {
        self.groups(HandClass::all(), |it, class| HandClass::of(it.combo) == Some(class))
    }

    fn groups<Class: Copy>(
        &self,
        classes: impl IntoIterator<Item = Class>,
        has: impl Fn(&ComboStrategy, Class) -> bool,
    ) -> Vec<GroupStrategy<Class>> {
        let group = |class| {
            let combos = self.combos.iter().filter(|combo| has(combo, class));
            let (weight, strategy) =
                (combos.clone().map(|it| it.weight).sum(), ComboStrategy::shares(combos));
            (!strategy.is_empty()).then_some(GroupStrategy { class, weight, strategy })
        };
        classes.into_iter().filter_map(group).collect()
    }
}

/// The range with its weights rounded to four decimals.
pub(super) fn rounded(range: &Range) -> Range {
    let rounded = |(combo, weight): (CardSet, f64)| (combo, (weight * 1e4).round() / 1e4);
    Range::from_combos(range.combos().map(rounded)).expect("they came from a range")
}

impl ComboStrategy {
    /// Its made class and its draws.
    pub fn hit(&self) -> Hit {
        self.hit
    }

    /// The mean of some figure over these combos, by how often each is held.
    pub(super) fn mean<'a>(
        combos: impl Iterator<Item = &'a Self> + Clone,
        of: impl Fn(&Self) -> f64,
    ) -> f64 {
        let total: f64 = combos.clone().map(|combo| combo.frequency).sum();
        combos.map(|combo| combo.frequency * of(combo)).sum::<f64>() / total
    }

    /// How often these combos take each action.
    pub(super) fn shares<'a>(combos: impl Iterator<Item = &'a Self> + Clone) -> Vec<f64> {
        let actions = combos.clone().next().map_or(0, |combo| combo.strategy.len());
        (0..actions).map(|action| Self::mean(combos.clone(), |it| it.strategy[action])).collect()
    }
}

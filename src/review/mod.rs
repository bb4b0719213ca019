//! Judges a player's decisions in no-limit hold'em against the solvers, with only what the player knew then.
//!
//! ```
//! use riverrank::history::Reader;
//! use riverrank::review::{Grade, Review, Settings};
//!
//! let mut review = Review::new(Settings::default());
//! for hand in Reader::split(&std::fs::read_to_string("data/sites/pokerstars.txt")?) {
//!     let record = hand?.read()?;
//!     review.add(&record, record.seat_of("Alice").unwrap())?;
//! }
//! review.judge_preflop(&|_| std::ops::ControlFlow::Continue(()))?;
//! let open = review.hands[0].decisions[0].verdict.as_ref().unwrap();
//! assert_eq!((open.grade, open.loss), (Grade::Best, 0.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | file | job |
//! |---|---|
//! | `hand` | what is kept of a record, in big blinds |
//! | `rake` | estimates the rake from the hands |
//! | `table` | rounds a real table and line to one that many hands share |
//! | `preflop`, `postflop` | solve, and find each action's EV |
//! | `verdict` | turns EVs into a loss and a grade |
//! | `summary` | the totals and the leaks |

mod hand;
mod postflop;
mod preflop;
mod rake;
mod summary;
mod table;
mod verdict;

use crate::history::{Record, RecordError, Replay};
use crate::tournament::Tournament;
use crate::{Error, Progress};
pub use hand::{Decision, Hand, Study};
use rake::Rakes;
pub use summary::{Leak, Summary};
pub use verdict::{Choice, Grade, Verdict};

/// What the hands do not say, and how much to work out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// With one, tournament hands and those in plain chips are judged by prize equity. Its `others` are in chips.
    pub tournament: Option<Tournament>,
    /// The house's share of a pot, from 0 to 1, in place of the estimate.
    pub rake: Option<f64>,
    /// The most big blinds that it takes, in place of the estimate.
    pub rake_cap: Option<f64>,
    /// Whether to keep each decision's [`Study`], which is large.
    pub keeps_studies: bool,
    /// The most bytes for a solve after the flop. It starts as 2 GB.
    pub memory: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tournament: None,
            rake: None,
            rake_cap: None,
            keeps_studies: false,
            memory: 2_000_000_000,
        }
    }
}

/// Some hands, and the verdicts so far. It works on the current `rayon` pool, whose size changes nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// In the order added.
    pub hands: Vec<Hand>,
    settings: Settings,
    rakes: Rakes,
}

impl Review {
    /// A review with no hands yet.
    pub fn new(settings: Settings) -> Self {
        Self { hands: Vec::new(), settings, rakes: Rakes::default() }
    }

    /// Adds the part that a seat played in a hand, which may be unfinished. It is an error if the play is not legal.
    pub fn add(&mut self, record: &Record, seat: usize) -> Result<&mut Hand, RecordError> {
        let at = self.hands.len();
        self.hands.push(Hand::new(record, &record.played_actions()?, seat, at + 1));
        Ok(&mut self.hands[at])
    }

    /// Learns the rake from a hand, whether or not that is to be judged.
    pub fn add_rake(&mut self, record: &Record, replay: &Replay) {
        self.rakes.add(record, replay);
    }

    /// Judges the decisions before the flop. If the callback stops it, that is an error, and the verdicts so far are kept.
    pub fn judge_preflop(&mut self, progress: Progress<'_>) -> Result<(), Error> {
        self.rakes.estimate();
        preflop::judge(self, [0, 1], &|_| {}, progress)
    }

    /// One `[part, of so many]` of that work, for workers that share no memory. With none of 0, nothing is solved. `keep`
    /// gets the verdicts as they come, as text for [`add_verdicts`](Self::add_verdicts).
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    pub fn judge_part(
        &mut self,
        part: [usize; 2],
        keep: &(dyn Fn(String) + Sync),
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        self.rakes.estimate();
        let keep = |judged: &[preflop::Judged]| {
            let verdicts =
                Vec::from_iter(judged.iter().map(|(place, verdict, _)| (place, verdict)));
            keep(serde_json::to_string(&verdicts).expect("they are plain data"))
        };
        preflop::judge(self, part, &keep, progress)
    }

    /// Takes the verdicts that a review of the same hands has reached.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    pub fn add_verdicts(&mut self, text: &str) -> Result<(), Error> {
        let foreign =
            || crate::error::error!(Value "verdicts", "these verdicts are not of these hands");
        let verdicts: Vec<((usize, usize), Result<Verdict, String>)> =
            serde_json::from_str(text).map_err(|_| foreign())?;
        for ((hand, number), verdict) in verdicts {
            let decision = self.hands.get_mut(hand).and_then(|it| it.decisions.get_mut(number));
            let fits = verdict.iter().all(|it| it.taken < it.options.len());
            decision.filter(|_| fits).ok_or_else(foreign)?.verdict = verdict;
        }
        Ok(())
    }

    /// The places in `hands` of the largest pots that were heads-up from the flop and can be judged, the largest first.
    pub fn largest_pots(&self, count: usize) -> Vec<usize> {
        let mut pots =
            Vec::from_iter((0..self.hands.len()).filter(|&at| self.hands[at].awaits_postflop()));
        pots.sort_by(|&one, &other| self.hands[other].pot.total_cmp(&self.hands[one].pot));
        pots.truncate(count);
        pots
    }

    /// Judges the decisions after the flop of the hand at this place in `hands`. It stops as the last does.
    pub fn judge_postflop(&mut self, hand: usize, progress: Progress<'_>) -> Result<(), Error> {
        self.rakes.estimate();
        self.hands
            .get_mut(hand)
            .map_or(Ok(()), |hand| postflop::judge(hand, &self.settings, &self.rakes, progress))
    }

    /// Says of every decision that is still to be judged in these hands that the work was stopped.
    pub fn give_up(&mut self, hands: &[usize]) {
        for (_, hand) in self.hands.iter_mut().enumerate().filter(|it| hands.contains(&it.0)) {
            hand.refuse_postflop(hand::STOPPED);
        }
    }

    /// The totals and the leaks.
    pub fn summary(&self) -> Summary {
        Summary::new(self)
    }
}

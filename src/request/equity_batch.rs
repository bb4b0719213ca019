//! The question of `equity_batch`.

use serde::Deserialize;

use super::{Cards, Equity, Hands};
use crate::error::{Error, ensure};
use crate::{CardRows, Game, Progress};

/// What all the rows of a batch of equities share.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "EquityBatchRequest", rename_all = "camelCase", optional_fields)
)]
pub struct EquityBatch {
    /// A hand or a range that every row plays against. With one hand in a row it is by default random
    pub against: Option<Hands>,
    /// The game
    pub game: Game,
    /// Cards that cannot be dealt
    pub dead: Cards,
    /// Sample this many deals for each row, for a standard error of at most 0.5 over its square root
    pub samples: Option<u64>,
    /// The seed of the samples, by default 0
    pub seed: Option<u64>,
}

impl EquityBatch {
    /// The equities, as [`Spot::calculate_rows`](crate::equity::Spot::calculate_rows) gives them.
    pub fn run(
        &self,
        hands: CardRows<'_>,
        players: usize,
        boards: CardRows<'_>,
        notes: &mut Vec<String>,
        progress: Progress<'_>,
    ) -> Result<Vec<f64>, Error> {
        let Self { against, game, dead, samples, seed } = self.clone();
        ensure!(samples.is_some() || seed.is_none(), Value "seed", "--seed is for --samples, and without them each row is exact");
        let against = against.or((players == 1).then(|| Hands::Text("random".into())));
        let request = Equity {
            players: against.into_iter().collect(),
            game,
            dead,
            samples,
            seed,
            ..Equity::default()
        };
        request
            .spot(notes)
            .map_err(|it| it.on("against"))?
            .calculate_rows(hands, players, boards, progress)
    }
}

//! All but cards, ranges and equity. The page starts on a light build without this, and loads the full one when it needs it.

mod batch;
mod history;
mod isomorphism;
mod play;
mod postflop;
mod preflop;

use riverrank::Game;
use riverrank::equity::AllCombos;
use riverrank::request::{self, Cards, DescribeRange, Hands, Value, read};

use crate::host::{noting, progress};
use crate::{Reply, reply};

pub fn answer(name: &str, fields: Value) -> Reply {
    match name {
        "evaluateBatch" => reply(read::<batch::Batch>(fields)?.run()?),
        "equityBatch" => reply(batch::equities(read(fields)?)?),
        "handStrengths" => {
            let (game, board, dead, against, bins): (Game, Cards, Cards, Option<Hands>, usize) =
                read(fields)?;
            let combos =
                AllCombos::new().game(game).board(board.set()).dead(dead.set()).progress(&progress);
            let strengths = match against {
                Some(range) => {
                    combos.hand_strengths_against(&noting(|notes| range.range(game, notes))?, bins)
                }
                None => combos.hand_strengths(bins),
            };
            reply(Vec::from_iter(
                strengths?
                    .into_iter()
                    .map(|it| it.map(|it| (it.mean, it.mean_square, it.histogram))),
            ))
        }
        // JSON has no NaN, so a combo that cannot be dealt is null.
        "comboEquities" => {
            let DescribeRange { range, game, board, dead, .. } = read(fields)?;
            let combos = AllCombos::new().game(game).board(board.set()).dead(dead.set());
            reply(combos.progress(&progress).equities(&noting(|notes| range.range(game, notes))?)?)
        }
        "pushFold" => {
            reply(noting(|notes| read::<request::PushFold>(fields)?.run(notes, &progress))?)
        }
        "icm" => reply(noting(|notes| read::<request::Icm>(fields)?.run(notes))?),
        "openFiles" | "nextHand" | "decisions" | "totals" | "review" => {
            history::answer(name, fields)
        }
        _ => match name.split_once('.') {
            Some(("isomorphism", name)) => isomorphism::answer(name, fields),
            Some(("play", name)) => play::answer(name, fields),
            Some(("preflop", name)) => preflop::answer(name, fields),
            _ => postflop::answer(name, fields),
        },
    }
}

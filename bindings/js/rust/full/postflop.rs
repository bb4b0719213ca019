//! The postflop solver. An instance holds one solution.

use std::cell::RefCell;
use std::io::Write;

use riverrank::postflop::{Line, Run, Solver};
use riverrank::report::{Choice, NextCardsReport, NextReport, PostflopReport, StatusReport};
use riverrank::request::{Accuracy, Cards, Flops, Postflop, SolveFrom, Value, read};

use super::play::Seen;
use crate::host::{Stream, noting, progress};
use crate::{Reply, refusal, reply};

const MEGABYTE: u64 = 1_000_000;

thread_local! {
    static SOLVER: RefCell<Option<Solver>> = const { RefCell::new(None) };
    static RUN: RefCell<Option<(Run, Accuracy)>> = const { RefCell::new(None) };
}

pub fn answer(name: &str, fields: Value) -> Reply {
    let spot = |fields| noting(|notes| read::<Postflop>(fields)?.spot(notes));
    let solver = match name {
        "postflopMemory" => {
            return reply(Solver::memory_needed(spot(fields)?)?[1].div_ceil(MEGABYTE));
        }
        "flopSubset" => return reply(read::<Flops>(fields)?.list()?),
        "flopReport" => {
            let (spot, accuracy, flops, megabytes, results): (
                Value,
                Value,
                Value,
                u64,
                Option<Vec<String>>,
            ) = read(fields)?;
            let mut study =
                noting(|notes| read::<Flops>(flops)?.study(&read(spot)?, &read(accuracy)?, notes))?;
            if results.is_none() {
                study.run(megabytes * MEGABYTE, &progress, |it, _| {
                    Stream::data(0).write_all(&reply(it)?).map_err(refusal)
                })?;
            }
            for text in results.iter().flatten() {
                let fits = serde_json::from_str(text).is_ok_and(|result| study.add(result));
                fits.then_some(()).ok_or_else(|| {
                    refusal("a result is not of this spot, or is short of its target").on("results")
                })?;
            }
            return reply(noting(|notes| study.report(notes))?);
        }
        "postflop" => {
            let (fields, megabytes): (Value, u64) = read(fields)?;
            Solver::new(spot(fields)?, megabytes * MEGABYTE)?
        }
        "load" => Solver::load(Stream::data(0), read::<u64>(fields)? * MEGABYTE)?,
        _ => {
            // It is out of its cell meanwhile, since a callback may make a request of its own.
            let mut solver = SOLVER.take().ok_or_else(|| refusal("this solution is busy"))?;
            let result = ask(&mut solver, name, fields);
            SOLVER.set(Some(solver));
            return result;
        }
    };
    SOLVER.set(Some(solver));
    reply(())
}

fn ask(solver: &mut Solver, name: &str, fields: Value) -> Reply {
    match name {
        "start" => {
            let accuracy: Accuracy = read(fields)?;
            RUN.set(Some((accuracy.run(solver)?, accuracy)));
            reply(())
        }
        // The progress, or else the end of the run with any note on it.
        "step" => RUN.with_borrow_mut(|run| {
            let (run, accuracy) = run.as_mut().ok_or_else(|| refusal("no solve has started"))?;
            let update = run.step(solver).continue_value();
            let note = update.is_none().then(|| accuracy.note(solver)).flatten();
            reply((update, note.map(|it| riverrank::text::rename_flags(&it, crate::camel_case))))
        }),
        "status" => reply(StatusReport::new(solver)),
        "spot" => reply(Postflop::of(solver.spot())),
        "decision" => {
            let (line, hand, as_solved): (Line, Option<Cards>, bool) = read(fields)?;
            reply(PostflopReport::of(solver, &line, hand.map(|it| it.set()), as_solved, &progress)?)
        }
        "nextCards" => {
            let (line, as_solved): (Line, bool) = read(fields)?;
            reply(NextCardsReport::new(solver, solver.next_cards(&line, as_solved, &progress)?))
        }
        "spotFrom" => {
            let (line, changes): (Line, Value) = read(fields)?;
            reply(Postflop::of(&noting(|notes| {
                read::<SolveFrom>(changes)?.spot(solver, &line, notes)
            })?))
        }
        "act" => {
            let (seen, solve_again): (Seen, bool) = read(fields)?;
            let mix = seen.with(|view| {
                if solve_again {
                    solver.act_solving_again(view, &progress)
                } else {
                    solver.act(view)
                }
            });
            reply(Choice::all(mix?))
        }
        "next" => reply(NextReport::new(&solver.next(&read::<String>(fields)?.parse()?)?)),
        "save" => {
            let saved = if read(fields)? {
                solver.save_all(Stream::data(0))
            } else {
                solver.save(Stream::data(0))
            };
            reply(saved.map_err(|it| refusal(format!("cannot save: {it}")))?)
        }
        _ => Err(refusal(format!("{name} is not a request"))),
    }
}

//! The postflop solver. An instance holds one solution.

use std::cell::RefCell;

use riverrank::postflop::{Run, Solver};
use riverrank::report::{NextReport, PostflopReport, StatusReport};
use riverrank::request::{Accuracy, Flops, Postflop, Value, read};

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
            let (spot, accuracy, flops, megabytes): (Value, Value, Value, u64) = read(fields)?;
            let mut study =
                noting(|notes| read::<Flops>(flops)?.study(&read(spot)?, &read(accuracy)?, notes))?;
            study.run(megabytes * MEGABYTE, &progress, |_, _| Ok(()))?;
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
            let (line, as_solved): (String, bool) = read(fields)?;
            reply(PostflopReport::of(solver, &line.parse()?, as_solved, &progress)?)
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

//! Saves and loads a solution. `docs/postflop-method.md` specifies the format.

use std::io::{self, BufWriter, Read, Write};
use std::ops;

use super::board::{Board, Rivers};
use super::{Change, Leak, Line, Solver, Spot};
use crate::betting::Chips;
use crate::cfr::{Mode, Storage};
use crate::cpu::{LANES, Lanes};
use crate::error::Error;
use crate::parse_cards;
use crate::range::Range;
use crate::saved::{Fields, Input, POSTFLOP, bad_header, tournament_fields};
use crate::text::{plain, run_together};

impl Solver {
    /// Writes the spot and the strategies, so that [`load`](Self::load) can browse or go on solving.
    ///
    /// A flop's solution is written [without its rivers](Self::has_rivers), unless it was loaded with them,
    /// or its locks start from the equilibrium.
    pub fn save(&self, out: impl Write) -> io::Result<()> {
        self.write(
            out,
            self.spot().board.len() > 3 || self.came_with_rivers || self.spot().needs_equilibrium(),
        )
    }

    /// As [`save`](Self::save), with any rivers that it has.
    pub fn save_all(&self, out: impl Write) -> io::Result<()> {
        self.write(out, self.has_rivers())
    }

    fn write(&self, out: impl Write, with_rivers: bool) -> io::Result<()> {
        let (mut out, header) = (BufWriter::new(out), self.header(with_rivers));
        POSTFLOP.write_header(&mut out, &header)?;
        let (mut checksum, mut bytes) = (crc32fast::Hasher::new(), Vec::new());
        let mut put = |bytes: &mut Vec<u8>| {
            checksum.update(bytes);
            out.write_all(&std::mem::take(bytes))
        };
        self.for_each_storage(with_rivers, |storage, decisions| {
            storage.for_each_part(decisions, with_rivers, |part| bytes.extend_from_slice(part));
            put(&mut bytes)
        })?;
        if !with_rivers {
            self.record_river_values();
            self.for_each_river_row(|row| {
                bytes.extend(row.iter().flat_map(|value| value.to_le_bytes()));
                put(&mut bytes)
            })?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())?;
        out.flush()
    }

    /// Reads what [`save`](Self::save) wrote, unless it needs more than `memory` bytes.
    pub fn load(input: impl Read, memory: u64) -> Result<Self, Error> {
        let mut input = Input::new(input);
        let (version, header) = input.header(POSTFLOP)?;
        let (fields, mut are_valid) = (Fields(&header), true);
        let is_16_bit = fields.one::<u8>("bits")? == 16;
        let mut solver = Self::unallocated(fields.spot()?, is_16_bit)?;
        // Version 1 has finer shares than 16 bits now hold.
        solver.layout.is_16_bit &= version > 1 || 2 * solver.memory() > memory;
        let with_rivers = fields.all("rivers")?.pop().unwrap_or(true);
        match (with_rivers, solver.spot().board.len()) {
            (true, _) => solver.came_with_rivers = true,
            (false, 3) if !solver.awaits_equilibrium => solver.layout.leave_out_rivers(),
            (false, _) => return Err(bad_header()),
        }
        let mut solver = solver.allocated(memory)?;
        solver.iterations = fields.one("iterations")?;
        solver.target = fields.all("target")?.pop().unwrap_or_default();
        solver.awaits_equilibrium = fields.all("awaits-equilibrium")?.pop().unwrap_or_default();
        solver.leak = fields.leak()?;
        if solver.leak.is_some() != (solver.spot().freeze && !solver.awaits_equilibrium) {
            return Err(bad_header());
        }
        solver.for_each_storage(with_rivers, |storage, decisions| {
            if version == 1 {
                read_version_1(
                    &mut input,
                    is_16_bit,
                    solver.model.scale as f32,
                    storage,
                    decisions,
                )?;
            } else {
                let mut bytes = Vec::new();
                storage.for_each_part(decisions, with_rivers, |part| bytes.extend_from_slice(part));
                input.fill(&mut bytes)?;
                let mut rest = &bytes[..];
                storage.for_each_part(decisions, with_rivers, |part| drop(rest.read_exact(part)));
            }
            are_valid &= storage.is_valid(decisions);
            Ok::<_, Error>(())
        })?;
        if !with_rivers {
            solver.for_each_river_row(|row| {
                for value in row {
                    *value = f32::from_le_bytes(input.bytes()?);
                    are_valid &= value.abs() < 1e30;
                }
                Ok::<_, Error>(())
            })?;
        }
        input.finish(are_valid).map(|()| solver.with_locks_installed())
    }

    /// Visits each board's and player's storage in the file's order, with the rows of its decisions.
    fn for_each_storage<E>(
        &self,
        with_rivers: bool,
        mut visit: impl FnMut(&mut Storage, &[ops::Range<usize>]) -> Result<(), E>,
    ) -> Result<(), E> {
        for (dealt, strategies) in
            self.strategies.all().into_iter().filter(|it| with_rivers || it.0 < 2)
        {
            for (storage, decisions) in
                strategies.storage().iter_mut().zip(&self.layout.decisions[dealt])
            {
                visit(storage, decisions)?;
            }
        }
        Ok(())
    }

    fn record_river_values(&self) {
        let board = Board { rivers: Rivers::Record, ..self.board() };
        for (player, mode) in
            [0, 1].into_iter().flat_map(|it| [(it, Mode::Average), (it, Mode::BestResponse)])
        {
            self.has_rivers().then(|| self.whole.values(board, player, mode, 0..1));
        }
    }

    /// Visits each turn's values of dealing the river, in the file's order.
    fn for_each_river_row<E>(
        &self,
        mut visit: impl FnMut(&mut [f32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let tree = &self.model.tree;
        let after_turn =
            tree.decisions(0).swap_remove(1).into_iter().flat_map(|it| it.children.clone());
        let nodes: Vec<usize> = after_turn.filter(|&node| tree.has_betting_after(node)).collect();
        for (turn, strategies) in self.model.root.next.iter().zip(&self.strategies.next) {
            let mut rows = strategies.river_values();
            for &node in &nodes {
                for (player, is_best) in [(0, false), (0, true), (1, false), (1, true)] {
                    let zeros = || vec![0.0; turn.hands[player].len()];
                    visit(rows.entry((node, player, is_best)).or_insert_with(zeros))?;
                }
            }
        }
        Ok(())
    }

    fn header(&self, with_rivers: bool) -> String {
        let (bits, Self { iterations, target, .. }) =
            (if self.is_16_bit() { 16 } else { 32 }, self);
        let spot = self.spot().as_fields();
        let mut header = format!(
            "{spot}\nbits {bits}\nrivers {with_rivers}\niterations {iterations}\ntarget {target:e}\n"
        );
        header.extend(self.awaits_equilibrium.then_some("awaits-equilibrium true\n"));
        if let Some(Leak {
            worth,
            unadjusted,
            error,
            equilibrium_ev,
            equilibrium_exploitability,
            changes,
        }) = &self.leak
        {
            header += &format!(
                "leak {worth}|{unadjusted}|{error}|{equilibrium_ev}|{equilibrium_exploitability}\n"
            );
            for Change { after, class, combos, action, from, to, gain } in changes {
                header += &format!("change {after}|{class}|{combos}|{action}|{from}|{to}|{gain}\n");
            }
        }
        header
    }
}

impl Spot {
    /// A line for each field: its name, a space and its value.
    pub(crate) fn as_fields(&self) -> String {
        let Self { game, ranges, pot, stacks, bets, raises, donks, .. } = self;
        let Self { max_raises, rake, rake_cap, locks, .. } = self;
        let (board, all_in_threshold) = (run_together(&self.board_in_order()), self.threshold());
        let mut lines = vec![format!("game {game}\nboard {board}\npot {pot}")];
        lines.extend(stacks.map(|stack| format!("stack {stack}")));
        for (name, range) in ["oop", "ip"].into_iter().zip(ranges) {
            lines
                .extend(range.combos().map(|(combo, weight)| format!("{name} {combo} {weight:e}")));
        }
        for (name, lists) in [("bets", bets), ("raises", raises), ("donks", donks)] {
            lines.extend(lists.iter().map(|list| format!("{name} {list}")));
        }
        lines.extend(max_raises.map(|most| format!("max-raises {most}")));
        lines.push(format!("all-in-threshold {all_in_threshold}\nrake {rake}"));
        lines.extend(rake_cap.map(|cap| format!("rake-cap {cap}")));
        lines.extend(self.tournament.iter().flat_map(tournament_fields));
        lines.extend(locks.iter().map(|lock| format!("lock {lock}")));
        lines.extend(self.freeze.then(|| "freeze true".into()));
        lines.extend((self.played != Line::default()).then(|| format!("played {}", self.played)));
        lines.join("\n")
    }
}

impl Fields<'_> {
    fn range(&self, name: &str) -> Result<Range, Error> {
        let read = |line: &String| {
            let (combo, weight) = line.split_once(' ')?;
            combo.parse().ok().zip(weight.parse().ok())
        };
        let combos: Option<Vec<_>> = self.all(name)?.iter().map(read).collect();
        Range::from_combos(combos.ok_or_else(bad_header)?).map_err(|_| bad_header())
    }

    fn leak(&self) -> Result<Option<Leak>, Error> {
        let number = |text: &str| text.parse::<f64>().ok();
        let change = |line: &String| {
            let [after, class, combos, action, from, to, gain] =
                Vec::from_iter(line.split('|'))[..]
            else {
                return None;
            };
            let combos = if combos.is_empty() { Range::default() } else { combos.parse().ok()? };
            let [after, class, action] = [after, class, action].map(plain);
            Some(Change {
                after,
                class,
                combos,
                action,
                from: number(from)?,
                to: number(to)?,
                gain: number(gain)?,
            })
        };
        let changes: Option<Vec<_>> = self.all("change")?.iter().map(change).collect();
        let leak = |line: String| {
            let figures: Vec<f64> = line.split('|').map(number).collect::<Option<_>>()?;
            let [worth, unadjusted, error, equilibrium_ev, equilibrium_exploitability] =
                figures[..]
            else {
                return None;
            };
            Some(Leak {
                worth,
                unadjusted,
                error,
                equilibrium_ev,
                equilibrium_exploitability,
                changes: changes?,
            })
        };
        self.all("leak")?.pop().map(|line| leak(line).ok_or_else(bad_header)).transpose()
    }

    fn spot(&self) -> Result<Spot, Error> {
        let last_stack: Chips = self.one("stack")?;
        Ok(Spot {
            tournament: self.tournament()?,
            game: self.one("game")?,
            ranges: [self.range("oop")?, self.range("ip")?],
            board: self.one("board")?,
            board_order: parse_cards(&self.one::<String>("board")?).flatten().collect(),
            pot: self.one("pot")?,
            stacks: [self.all("stack")?[0], last_stack],
            bets: self.all("bets")?,
            raises: self.all("raises")?,
            donks: self.all("donks")?,
            max_raises: self.all("max-raises")?.pop(),
            all_in_threshold: Some(self.one("all-in-threshold")?),
            rake: self.one("rake")?,
            rake_cap: self.all("rake-cap")?.pop(),
            locks: self.all("lock")?,
            freeze: self.all("freeze")?.pop().unwrap_or_default(),
            played: self.all("played")?.pop().unwrap_or_default(),
            added_size: None,
        })
    }
}

/// Version 1 has all the regrets, in chips, and then a sum of strategies for each action.
fn read_version_1(
    input: &mut Input<impl Read>,
    is_16_bit: bool,
    scale: f32,
    storage: &mut Storage,
    decisions: &[ops::Range<usize>],
) -> Result<(), Error> {
    let hands = storage.hands;
    let mut row = || {
        let unit = if is_16_bit { f32::from_le_bytes(input.bytes()?) } else { 1.0 };
        let mut bytes = vec![0; hands * if is_16_bit { 2 } else { 4 }];
        input.fill(&mut bytes)?;
        let mut numbers: Vec<f32> = match is_16_bit {
            true => bytes
                .as_chunks()
                .0
                .iter()
                .map(|&it| unit * f32::from(u16::from_le_bytes(it)))
                .collect(),
            false => bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect(),
        };
        numbers.resize(hands.next_multiple_of(LANES), 0.0);
        Ok::<_, Error>(numbers)
    };
    for (rows, action) in
        decisions.iter().flat_map(|it| (0..it.len().div_ceil(2)).map(move |action| (it, action)))
    {
        let regrets = row()?;
        storage.set_row(rows, action, |block| {
            Lanes(std::array::from_fn(|lane| scale * regrets[block * LANES + lane]))
        });
    }
    for rows in decisions {
        let sums: Vec<Vec<f32>> =
            (0..rows.len().div_ceil(2)).map(|_| row()).collect::<Result<_, _>>()?;
        storage.set_strategy(rows, |hand, action| sums[action][hand]);
    }
    Ok(())
}

//! Turns the forced bets that a site lists into the antes and blinds of a [`Setup`].
//!
//! A site lists what was paid, and a setup holds what was due. They differ for a player who is all in.

use smallvec::smallvec;

use super::BySeat;
use super::entry::Post;
use crate::betting::{Chips, Setup};

/// What each seat has posted, in order from the button's left.
pub struct Posts {
    stacks: BySeat<Chips>,
    antes: BySeat<Chips>,
    pub dead: BySeat<Chips>,
    pub live: BySeat<Chips>,
    is_newcomer: BySeat<bool>,
    small_blind: Option<usize>,
    pub posted_small_blind: Option<Chips>,
    big_blind: Option<usize>,
    /// What the big blind posted, before any straddle of theirs.
    posted_big_blind: Chips,
    is_bomb_pot: bool,
}

impl Posts {
    pub fn new(stacks: BySeat<Chips>) -> Self {
        let zeros: BySeat<_> = smallvec![Chips::ZERO; stacks.len()];
        Self {
            antes: zeros.clone(),
            dead: zeros.clone(),
            live: zeros,
            is_newcomer: smallvec![false; stacks.len()],
            stacks,
            small_blind: None,
            posted_small_blind: None,
            big_blind: None,
            posted_big_blind: Chips::ZERO,
            is_bomb_pot: false,
        }
    }

    pub fn add(&mut self, seat: usize, post: Post, amount: Chips) {
        // A small blind that is listed after the big one is live only in the seat before it.
        let is_in_turn = self.big_blind.is_none_or(|big| (seat + 1) % self.stacks.len() == big);
        self.is_bomb_pot |= post == Post::BombPot;
        match post {
            Post::Ante | Post::BombPot => self.antes[seat] += amount,
            Post::SmallBlind if self.small_blind.is_none() && is_in_turn => {
                (self.small_blind, self.posted_small_blind) = (Some(seat), Some(amount));
                self.live[seat] += amount;
            }
            Post::SmallBlind | Post::Dead => self.dead[seat] += amount,
            Post::BigBlind if self.big_blind.is_none() => {
                (self.big_blind, self.posted_big_blind) = (Some(seat), amount);
                self.live[seat] += amount;
            }
            Post::BigBlind | Post::Newcomer => {
                self.is_newcomer[seat] = true;
                self.live[seat] = self.live[seat].max(amount);
            }
            Post::BothBlinds => {
                let live = amount.min(self.posted_big_blind);
                self.add(seat, Post::Dead, amount - live);
                self.add(seat, Post::Newcomer, live);
            }
            Post::Straddle => (self.live[seat], self.is_newcomer[seat]) = (amount, false),
        }
    }

    /// All that this seat has posted.
    pub fn paid(&self, seat: usize) -> Chips {
        self.antes[seat] + self.dead[seat] + self.live[seat]
    }

    fn is_all_in(&self, seat: usize) -> bool {
        self.paid(seat) >= self.stacks[seat]
    }

    /// The big blind that was due. If it was posted short or not at all, that is the `stated` one
    /// or, failing that, the largest amount that was `called` before any raise. A bomb pot has no
    /// blinds, and no more is known than that its `smallest_bet` was legal.
    pub fn big_blind_due(
        &self,
        stated: Option<Chips>,
        called: Chips,
        smallest_bet: Option<Chips>,
    ) -> Chips {
        let is_whole = self.big_blind.is_some_and(|seat| !self.is_all_in(seat));
        let small_blind = self.posted_small_blind.unwrap_or_default();
        let ante = self.antes.iter().copied().max().unwrap_or_default();
        match stated {
            _ if is_whole => self.posted_big_blind,
            Some(stated) => stated,
            None if self.is_bomb_pot => smallest_bet.map_or(ante, |bet| bet.min(ante)),
            None => self.posted_big_blind.max(called).max(small_blind).max(ante),
        }
    }

    /// Adds the forced bets to `setup`.
    pub fn add_to(&self, setup: Setup, big_blind: Chips) -> Setup {
        let seats = self.stacks.len();
        let full_ante = self.antes.iter().copied().max().unwrap_or_default();
        let is_all_in_by_ante = |seat: usize| self.antes[seat] >= self.stacks[seat];
        let ante = |seat| {
            if is_all_in_by_ante(seat) { full_ante } else { self.antes[seat] + self.dead[seat] }
        };
        // A big blind who is all in from the ante has no line.
        let usual_seat =
            self.small_blind.map_or(usize::from(seats > 2), |small| (small + 1) % seats);
        let big_seat = self.big_blind.or(Some(usual_seat)
            .filter(|&seat| !self.is_bomb_pot && seat < seats && is_all_in_by_ante(seat)));
        let blind = |seat: usize| match self.live[seat] {
            live if big_seat == Some(seat) => live.max(big_blind),
            // As in PHH, a negative blind is live but does not move the first turn.
            live if self.is_newcomer[seat] => -live,
            live => live,
        };
        // With two players, a setup lists the button first.
        let order = (0..seats).map(|seat| if seats == 2 { 1 - seat } else { seat });
        // Trimming limits what a short ante can win. It is otherwise off, as pokerkit would take it to
        // mean that a dead blind goes back.
        setup
            .antes(order.clone().map(ante))
            .blinds(order.map(blind))
            .ante_trimming((0..seats).any(is_all_in_by_ante))
    }
}

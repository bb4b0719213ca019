//! Makes a record from one hand's entries, whichever site they come from.
//!
//! The entries are gathered first, as only the whole hand shows who was dealt in and with what.

use std::cmp::Reverse;

use smallvec::smallvec;

use super::entry::{Entry, Post};
use super::header::Header;
use super::player::Player;
use super::posts::Posts;
use super::script::Script;
use super::{BySeat, Dialect, Line, USUAL_EVENTS, Uncalled};
use crate::betting::{Chips, HouseRules, Setup};
use crate::history::audit::{Rake, Statement, Total};
use crate::history::{DealtCards, Event, Record, RecordError};

pub struct Builder<'a> {
    pub dialect: &'static Dialect,
    pub header: Header,
    /// The number of the button's seat, which may be empty.
    pub button: Option<u32>,
    pub house_money: Chips,
    pub total: Option<Total>,
    pub rake: Rake,
    pub uncalled: Uncalled,
    /// A board that has no lines among the actions. Each street is dealt when its turn comes.
    pub unmarked_board: Option<(DealtCards, Line<'a>)>,
    /// The longest name first.
    players: Vec<Player<'a>>,
    posts: Vec<(usize, Post, Chips, Line<'a>)>,
    steps: Vec<(Step, Line<'a>)>,
    /// The board of each run.
    boards: Vec<DealtCards>,
}

/// The play, with each player by their place in `Builder::players`.
enum Step {
    Act(usize, Entry),
    Deal(DealtCards),
    /// The new cards of the run with this number, from 1.
    Rerun(usize, DealtCards),
}

impl<'a> Builder<'a> {
    pub fn new(dialect: &'static Dialect, header: Header) -> Self {
        let (posts, boards) = Default::default();
        let (players, steps) = (Vec::with_capacity(6), Vec::with_capacity(USUAL_EVENTS));
        Self {
            dialect,
            header,
            button: None,
            house_money: Chips::ZERO,
            total: None,
            rake: Rake::Stated,
            uncalled: dialect.uncalled,
            unmarked_board: None,
            players,
            posts,
            steps,
            boards,
        }
    }

    /// Seats a player, before any entry is added. One who `may_be_out` is dealt in only if they post or act.
    pub fn seat(&mut self, number: u32, name: &'a str, stack: Chips, may_be_out: bool) {
        let cards = self.header.variant.hole_cards;
        let player = Player::new(number, name, stack, cards, !may_be_out);
        let place = self.players.partition_point(|other| other.name.len() >= name.len());
        self.players.insert(place, player);
    }

    pub fn has_no_seats(&self) -> bool {
        self.players.is_empty()
    }

    /// Each player whose name starts the text, with the rest of it. The longest name comes first.
    pub fn players_at_start_of<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)> {
        // The first byte rules out most names, and takes no call to compare.
        let may_fit =
            move |name: &str| name.is_empty() || name.bytes().next() == text.bytes().next();
        let players = self.players.iter().enumerate().filter(move |(_, it)| may_fit(it.name));
        players.filter_map(move |(index, player)| Some((index, text.strip_prefix(player.name)?)))
    }

    /// The player in this seat, if their name starts the text, with the rest of it.
    pub fn player_in_seat<'t>(&self, number: u32, text: &'t str) -> Option<(usize, &'t str)> {
        let mut seated = self.players.iter().enumerate().filter(|(_, it)| it.number == number);
        seated.find_map(|(index, player)| Some((index, text.strip_prefix(player.name)?)))
    }

    /// Each player whose name, in quotes, is somewhere in the text.
    pub fn players_quoted_in(&self, text: &str) -> impl Iterator<Item = usize> {
        (0..self.players.len())
            .filter(move |&at| text.contains(&format!("\"{}\"", self.players[at].name)))
    }

    /// The player who has just this name.
    pub fn named(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == name)
    }

    pub fn players(&self) -> &[Player<'a>] {
        &self.players
    }

    pub fn has_posted(&self, player: Option<usize>, kind: Post) -> bool {
        self.posts.iter().any(|it| it.1 == kind && player.is_none_or(|player| player == it.0))
    }

    /// What a player is posting, where a site says only that they are all in.
    pub fn post_due(&self, player: usize) -> Post {
        if self.has_posted(None, Post::Ante) && !self.has_posted(Some(player), Post::Ante) {
            Post::Ante
        } else if self.has_posted(None, Post::SmallBlind) {
            Post::BigBlind
        } else {
            Post::SmallBlind
        }
    }

    /// All that a player has posted.
    pub fn posted_by(&self, player: usize) -> Chips {
        self.posts.iter().filter(|it| it.0 == player).map(|it| it.2).sum()
    }

    /// The number of times that the board has been run.
    pub fn runs(&self) -> usize {
        self.boards.len()
    }

    /// Allows for a rake that the hand does not state, unless it is from a tournament.
    pub fn expect_unstated_rake(&mut self) {
        self.rake =
            if self.header.source.tournament.is_some() { Rake::Stated } else { Rake::Unstated };
    }

    pub fn player(&mut self, index: usize) -> &mut Player<'a> {
        &mut self.players[index]
    }

    pub fn add(&mut self, index: usize, entry: Entry, line: Line<'a>) -> Result<(), RecordError> {
        let has_posted = |kind| self.posts.iter().position(|it| (it.0, it.1) == (index, kind));
        match entry {
            Entry::Post(..) if !self.steps.is_empty() => {
                return Err(line.unreadable("a forced bet comes before the first action"));
            }
            Entry::Post(kind, _) if kind != Post::Straddle && has_posted(kind).is_some() => {
                return Err(line.unreadable("this player has posted that already"));
            }
            Entry::Post(kind, amount) => self.posts.push((index, kind, amount, line)),
            // What nobody could match of a bomb pot's bet was never in the pot.
            Entry::Return(amount) if self.steps.is_empty() => {
                if let Some(at) = has_posted(Post::BombPot) {
                    self.posts[at].2 -= amount;
                    return Ok(());
                }
            }
            Entry::SidePayment(amount, Some(to)) => self.players[to].side_payments_in += amount,
            _ => {}
        }
        self.players[index].add(&entry, line)?;
        if let Entry::Fold(_)
        | Entry::Call(_)
        | Entry::CallTo(_)
        | Entry::Bet(_)
        | Entry::Adds(_)
        | Entry::Caps(_)
        | Entry::RaiseTo(..) = entry
        {
            self.steps.push((Step::Act(index, entry), line));
        }
        Ok(())
    }

    /// Deals a street of the run with this number, from 0. The line may repeat the `earlier` cards.
    pub fn deal(
        &mut self,
        run: usize,
        earlier: &DealtCards,
        new: DealtCards,
        line: Line<'a>,
    ) -> Result<(), RecordError> {
        self.boards.resize(self.boards.len().max(run + 1), DealtCards::default());
        // GGPoker may leave out a street's line once everyone is all in.
        for end in [3, 4] {
            let dealt = self.boards[0].len();
            if run == 0 && dealt < end && end <= earlier.len() {
                let [before, missing] = [0..dealt, dealt..end]
                    .map(|part| earlier.iter().take(part.end).skip(part.start).collect());
                self.deal(0, &before, missing, line)?;
            }
        }
        // A later run starts from some of the first one's cards.
        let is_new_run = run > 0 && self.boards[run].is_empty();
        let known = if is_new_run {
            self.boards[0].iter().take(earlier.len()).collect()
        } else {
            self.boards[run].clone()
        };
        if !is_same_board(&known, earlier) && !earlier.is_empty() {
            return Err(line.unreadable(format!("the board so far is {known}")));
        }
        self.boards[run] = known.iter().chain(new.iter()).collect();
        // The first run has a step for each street, and a later run has one for all of its cards.
        let same_run = self.steps.iter_mut().find_map(|(step, _)| match step {
            Step::Rerun(its_run, cards) if *its_run == run => Some(cards),
            _ => None,
        });
        match same_run {
            Some(cards) => *cards = cards.iter().chain(new.iter()).collect(),
            None => self
                .steps
                .push((if run == 0 { Step::Deal(new) } else { Step::Rerun(run, new) }, line)),
        }
        Ok(())
    }

    /// Compares the summary's board, if it has one, with those that were dealt.
    pub fn check_board(&self, board: &DealtCards, line: Line<'a>) -> Result<(), RecordError> {
        match &self.boards[..] {
            [dealt] if !board.is_empty() && !is_same_board(board, dealt) => {
                Err(line.unreadable(format!("the board that was dealt is {dealt}")))
            }
            _ => Ok(()),
        }
    }

    pub fn finish(mut self) -> Result<Record, RecordError> {
        let order = self.seating_order();
        let mut seat_of: BySeat<usize> = smallvec![0; self.players.len()];
        for (seat, &player) in order.iter().enumerate() {
            seat_of[player] = seat;
        }
        let stacks: BySeat<Chips> =
            order.iter().map(|&player| self.players[player].stack).collect();
        let mut posts = Posts::new(stacks.clone());
        for &(player, post, amount, line) in &self.posts {
            posts.add(seat_of[player], post, amount);
            if posts.paid(seat_of[player]) > self.players[player].stack {
                return Err(line.unreadable("this player posts more than their stack"));
            }
        }
        let accounts = order.iter().enumerate();
        let accounts = accounts.map(|(seat, &at)| self.players[at].account(posts.paid(seat)));
        let mut seats = Vec::with_capacity(order.len());
        for account in accounts {
            seats.push(account?);
        }
        if let Some(total) = self.total.as_mut().filter(|_| self.dialect.is_total_after_rake) {
            total.pot += total.fees;
        }
        let statement = Statement {
            rake: self.rake,
            seats,
            amounts: Vec::with_capacity(self.steps.len()),
            total: self.total.take(),
            may_lack_cards: false,
        };
        let mut script = Script::new(statement, &posts, order.len() + self.steps.len() + 2);
        for (seat, &player) in order.iter().enumerate() {
            let Player { hole, hole_line, .. } = &self.players[player];
            script.push(Event::DealHole(seat, hole.clone()), *hole_line);
        }
        // Later runs go last, as a site may deal the runs' streets in turn. The sort is stable.
        self.steps.sort_by_key(|(step, _)| if let Step::Rerun(run, _) = step { *run } else { 0 });
        let mut unmarked = self.unmarked_board.iter().flat_map(|(board, line)| {
            let streets = [0..3, 3..4, 4..5].into_iter().filter(|it| it.end <= board.len());
            streets.map(|it| {
                (Event::DealBoard(board.iter().take(it.end).skip(it.start).collect()), *line)
            })
        });
        for (step, line) in self.steps {
            if self.unmarked_board.is_some() && script.is_street_over(&stacks) {
                unmarked.next().into_iter().for_each(|(street, line)| script.deal(street, line));
            }
            match step {
                Step::Act(player, entry) => script.act(seat_of[player], &entry, line),
                Step::Deal(cards) => script.deal(Event::DealBoard(cards), line),
                Step::Rerun(_, cards) => script.deal(Event::RunAgain(cards), line),
            }
        }
        unmarked.for_each(|(street, line)| script.deal(street, line));
        script.end_street();
        script.return_uncalled_bet(self.uncalled, self.house_money);
        let players: BySeat<&Player<'_>> =
            order.iter().map(|&player| &self.players[player]).collect();
        let left = players.iter().enumerate().filter(|(_, player)| !player.has_folded);
        if left.clone().count() > 1 {
            for (seat, player) in left {
                let event = player.showdown(seat, &script.statement.seats[seat]);
                script.push(event, player.hole_line);
                script.statement.may_lack_cards |= player.may_lack_cards();
            }
        }

        let Header { mut source, variant, currency, big_blind, big_bet, cap } = self.header;
        let big_blind_due = posts.big_blind_due(big_blind, script.limped_to, script.smallest_bet);
        // Where the header gives no blinds, or wrong ones, the small blind comes from the posts too.
        if big_blind != Some(big_blind_due) {
            source.small_blind = posts.posted_small_blind.unwrap_or(big_blind_due / 2);
        }
        source.owner = players.iter().position(|player| player.is_owner);
        // A big bet may be a little over two big blinds, as 0.25 is for 0.12.
        let largest = script.largest_bet.clamp(big_blind_due * 2, big_blind_due * 5 / 2);
        let big_bet = big_bet.unwrap_or(largest);
        let mut setup =
            posts.add_to(Setup::new(stacks, variant.limit(big_blind_due, big_bet)), big_blind_due);
        setup.house = HouseRules {
            money: self.house_money,
            cap: cap.or(script.cap),
            has_cents: currency.is_some(),
            has_effective_all_in: self.dialect.has_effective_all_in,
            has_small_raise_over_straddle: true,
        };
        let names = players.iter().map(|player| player.name.into()).collect();
        let mut record = Record::of_players(variant.game, setup, names).with_quoted(script.events);
        (record.currency, record.big_blind) = (currency, big_blind_due);
        (record.source, record.statement) = (Some(source), Some(script.statement));
        Ok(record)
    }

    /// Those who are dealt in, from the button's left. With no button, from the first blind.
    fn seating_order(&self) -> BySeat<usize> {
        let first_blind =
            self.posts.iter().find(|(_, post, ..)| !matches!(post, Post::Ante | Post::BombPot));
        let first_blind = first_blind.map_or(0, |&(player, ..)| self.players[player].number);
        let first = self.button.map_or(first_blind, |button| button.saturating_add(1));
        let mut order: BySeat<usize> =
            (0..self.players.len()).filter(|&at| self.players[at].is_dealt_in).collect();
        order.sort_by_key(|&at| {
            (Reverse(self.players[at].number >= first), self.players[at].number)
        });
        order
    }
}

/// GGPoker may repeat a flop in another order.
fn is_same_board(one: &DealtCards, other: &DealtCards) -> bool {
    (one.len(), one.known()) == (other.len(), other.known())
}

//! Batches of bytes, as other languages give them.

use riverrank::{BatchError, Card, CardRows, CardSet, Game};

use crate::support::draw;

/// More than one chunk.
const COUNT: usize = 4200;

fn numbers(sets: &[CardSet]) -> Vec<u8> {
    sets.iter().flat_map(|set| set.iter().map(Card::index)).collect()
}

/// Each game with every size of hand and board, and whether all hands share one board.
fn shapes() -> impl Iterator<Item = (Game, usize, usize, bool)> {
    Game::ALL.iter().flat_map(|&game| {
        let sizes = (1..=7).flat_map(|hole| (0..=5).map(move |board| (hole, board)));
        let is_legal = move |&(hole, board): &(usize, usize)| match game.is_omaha() {
            true => game.hole_cards().contains(&hole) && board >= 3,
            _ if game == Game::Badugi => (hole, board) == (4, 0),
            _ if game == Game::Draw => (hole, board) == (5, 0),
            _ if !game.has_board() => hole >= 5 && board == 0,
            false => (5..=7).contains(&(hole + board)) && (board == 0 || board >= 3),
        };
        sizes.filter(is_legal).flat_map(move |(h, b)| [(game, h, b, false), (game, h, b, true)])
    })
}

#[test]
fn rows_rank_as_single_hands_do_and_name_the_first_bad_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (game, width, board_width, is_shared) in shapes() {
        let boards: Vec<CardSet> = (0..if is_shared { 1 } else { COUNT })
            .map(|_| draw(&mut rng, &mut game.deck(), board_width))
            .collect();
        let board = |index: usize| boards[index % boards.len()];
        let holes: Vec<CardSet> =
            (0..COUNT).map(|at| draw(&mut rng, &mut (game.deck() - board(at)), width)).collect();
        let hands = (0..COUNT).map(|at| game.evaluate(holes[at], board(at)).unwrap());
        let (highs, lows): (Vec<u16>, Vec<u16>) =
            hands.map(|it| (it.number(), it.low().map_or(0, |low| u16::from(low.0.get())))).unzip();

        let (mut bytes, boards, mut found) = (numbers(&holes), numbers(&boards), vec![0; COUNT]);
        let boards = CardRows { numbers: &boards, width: board_width };
        let shape = format!("{game}, {width} + {board_width} cards, shared: {is_shared}");
        game.evaluate_low_rows(CardRows { numbers: &bytes, width }, boards, &mut found).unwrap();
        assert!(found == lows, "{shape}");
        game.evaluate_rows(CardRows { numbers: &bytes, width }, boards, &mut found).unwrap();
        assert!(found == highs, "{shape}");

        let index = rng.usize(1..COUNT);
        bytes[index * width + rng.usize(..width)] = rng.u8(52..);
        found.fill(0);
        let result = game.evaluate_rows(CardRows { numbers: &bytes, width }, boards, &mut found);
        assert_eq!(result, Err(BatchError::NotACard { index }), "{shape}");
        assert!(found[..index] == highs[..index], "{shape}");
    }
}

#[test]
fn rows_of_the_wrong_size_are_refused() {
    let rank = |game: Game, width, board: &[u8]| {
        let hands = CardRows { numbers: &[0, 1, 2, 3, 4, 5, 6, 7], width };
        game.evaluate_rows(hands, CardRows { numbers: board, width: board.len() }, &mut [0; 2])
    };
    assert!(matches!(rank(Game::Holdem, 4, &[]), Err(BatchError::Width(_))));
    assert!(matches!(rank(Game::Holdem, 5, &[]), Err(BatchError::Length { .. })));
    assert!(matches!(rank(Game::Omaha, 4, &[8, 9]), Err(BatchError::Board(_))));
    assert!(matches!(rank(Game::Omaha, 4, &[8, 9, 7]), Err(BatchError::Hand { index: 1, .. })));
}

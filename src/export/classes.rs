//! Every class of hand, with how many hands have it.

use crate::{Card, CardSet, Game, Hand, Ranking, Strength};

pub(super) fn csv<R: Ranking>(game: Game) -> String {
    let mut counts = vec![[0u64; 2]; game.tables().classes.len() + 1];
    count_fives(Hand::<R>::default(), &Card::ALL, &mut counts);
    Hand::<R>::default().for_each_completion(CardSet::DECK, |_, strength| {
        counts[usize::from(strength.get())][1] += 1
    });

    let mut csv = String::from(
        "strength,cactus_kev,category,ranks,description,five_card_hands,seven_card_hands\n",
    );
    for strength in (1..).map_while(R::strength) {
        let (number, category) = (strength.get(), strength.category());
        let cactus_kev = Strength::new(number)
            .filter(|_| game == Game::Holdem)
            .map(|usual| usual.cactus_kev().to_string());
        let ranks: String = strength.ranks().iter().map(ToString::to_string).collect();
        let [fives, sevens] = counts[usize::from(number)];
        csv += &format!(
            "{number},{},{category},{ranks},\"{strength}\",{fives},{sevens}\n",
            cactus_kev.unwrap_or_default()
        );
    }
    csv
}

fn count_fives<R: Ranking>(hand: Hand<R>, rest: &[Card], counts: &mut [[u64; 2]]) {
    if let Ok(strength) = hand.strength() {
        counts[usize::from(strength.get())][0] += 1;
        return;
    }
    for (at, &card) in rest.iter().enumerate() {
        // A card that the deck lacks is refused here.
        hand.with(card).into_iter().for_each(|hand| count_fives(hand, &rest[at + 1..], counts));
    }
}

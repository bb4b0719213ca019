// Generated from the Rust types by `TRYCMD=overwrite cargo test typescript`. Do not edit.

import type { Cards, Game } from "./cards.js";
import type { Amounts, Percent } from "./check.js";
import type { Holding } from "./range.js";

export type AccuracyRequest = {
  /** Stop at this exploitability, in percent of the pot, by default 0.5% */ target?: Percent,
  /** Stop after this many more iterations, even short of the target, by default 10000 */ maxIterations?: number };

export type ActionRange = { action: "fold" | "all in", share: number, range: string };

export type ActionShare = {
  /** Its kind, such as "bet". */ action: string,
  /** The player's total on this street, after a bet or raise. */ to?: number,
  /** How often it is taken. */ share: number,
  /** The size of a bet or raise, as a share of the pot. */ pot_share?: number,
  /** Whether it is a bet or raise of the whole stack. */ all_in?: boolean,
  /** The action in words, such as "bet 73 (33%)". */ label: string };

export type Aggression = { bets: number, calls: number, factor: number | null };

export type BigPot = { id: string | null, hole_cards: string, board: string, pot: number, net: number };

export type Canonical = {
  /** The flop as `flops` writes it, and then any turn and river. */ board: string, hand: string,
  /** What clubs, diamonds, hearts and spades become, such as "cdsh". */ suits: string };

export type CardFigures = {
  /** How often it comes, which allows for the cards that the ranges hold. */ probability: number,
  /** Each player's, from there on. */ ev: [number, number],
  /** Each player's share of the pot if nobody bet again. */ equity: [number, number],
  /** How often OOP takes each action. */ shares: Array<number>,
  /** That of the play from there on. */ exploitability: number };

export type Choice = {
  /** Its kind, such as "bet". */ action: string,
  /** The player's total on this street, after a bet or raise. */ to?: number, share: number };

export type ComboEquity = { combo: string, weight: number, equity: number, std_error?: number };

export type ComboStrategy = {
  /** The two cards. */ combo: string,
  /** Its weight at the start, times how often it takes this line. */ weight: number,
  /** Against the opponent's range here. */ equity: number,
  /** With its strategy. */ ev: number,
  /** How often it takes each action. */ strategy: Array<number>,
  /** The EV of each action. It has none if locks keep every combo from it and play would go on, since the opponent has then learnt no reply. */ action_evs: Array<number | null> };

export type DescribeRangeRequest = {
  /** A range, or in the program @FILE with one */ range: Holding,
  /** The game, or an alias such as nlhe, plo, plo8 or 6+ */ game: Game,
  /** The cards in an Omaha hand: 4, 5 or 6, and by default 4 */ holeCards?: number,
  /** List the made hands and the draws on this flop, turn or river */ board: Cards,
  /** Cards that no hand can hold */ dead: Cards,
  /** Keep only the hands of these classes, as in "top pair+,flush draw". After a made class, + adds the stronger ones, and "or worse" the weaker */ keep?: string };

export type DescribedLeak = {
  /** Such as "BB against a BTN open: folds 71%, solver 58%". */ text: string,
  /** The player's. */ position: string,
  /** What they faced. */ situation: string,
  /** `fold`, `check`, `limp`, `call` or `raise`. */ action: string,
  /** The times that the player was in this spot. */ chances: number,
  /** How often they took the action. */ share: number,
  /** How often the solution takes it, with the hands that they were dealt. */ solver_share: number,
  /** The times that it was an inaccuracy or worse. */ count: number,
  /** All that it lost. */ loss: number,
  /** The ids of the hands in which it lost most. */ examples: Array<string> };

export type EquityBatchRequest = {
  /** A hand or a range that every row plays against. With one hand in a row it is by default random */ against?: Holding,
  /** The game */ game: Game,
  /** Cards that cannot be dealt */ dead: Cards,
  /** Sample this many deals for each row, for a standard error of at most 0.5 over its square root */ samples?: number,
  /** The seed of the samples, by default 0 */ seed?: number };

export type EquityReport = {
  /** The next card, in an entry of `by_card`. */ card?: string,
  /** The first player's class of hand, in an entry of `by_hand`. */ hand?: string, exact: boolean, deals: number, unreliable?: boolean, players: Array<PlayerEquity>, by_card?: Array<EquityReport>, by_hand?: Array<EquityReport>, by_combo?: Array<ComboEquity>, above?: string, pot_odds?: PotOdds };

export type EquityRequest = {
  /** Two to ten players: a hand, a range, or in the program @FILE with a range */ players: Array<Holding>,
  /** The game, or an alias such as nlhe, plo, plo8 or 6+ */ game: Game,
  /** In Omaha, the cards in each hand: 4, 5 or 6. By default it is as in the first exact hand, or else 4 */ holeCards?: number,
  /** The flop, turn or river */ board: Cards,
  /** Cards that cannot be dealt */ dead: Cards,
  /** Count every deal, unless that would take hours */ exact: boolean,
  /** Sample this many deals */ samples?: number,
  /** Sample until no standard error is above this share. By default sampling stops at 0.0001, or after about 30 s of one core's work */ error?: number,
  /** The seed of the samples, by default 0 */ seed?: number,
  /** Add how often each player ends with each category of hand */ categories: boolean,
  /** On a flop or a turn, add the outs and the equity after each next card */ byCard: boolean,
  /** Add the mean equity of each class of hand, such as AQs, in the first player's range */ byHand: boolean,
  /** Add the equity of each combo, such as AhQh, in the first player's range */ byCombo: boolean,
  /** Give the first player's combos with more than this equity, such as 0.6, as range text */ above?: number,
  /** The pot, including the bet that the first player faces but not their call */ pot?: number,
  /** What the first player must call: adds the equity needed and the EV of calling */ call?: number };

export type EvaluateRequest = {
  /** In Omaha, the hole cards alone */ cards: Cards,
  /** Three to five cards that go with them */ board: Cards,
  /** The game */ game: Game };

export type FlopReport = {
  /** The three cards. */ flop: string,
  /** Its share of the means, which allows for the hands that it blocks, and for how often play gets here. */ weight: number,
  /** From this decision on, in chips. */ ev: [number, number],
  /** Each player's share of the pot if nobody bet again. */ equity: [number, number],
  /** That of the play from here on, in chips. */ exploitability: number,
  /** Those of the player to act. */ actions: Array<ActionShare> };

export type FlopStartReport = { oop: string, ip: string, pot: number, stack: [number, number], rake?: string, rake_cap?: number, prizes?: Array<number>, others?: Array<number>, bounties?: Array<number>, progressive?: boolean };

export type FlopsReport = {
  /** In the order of their list. */ flops: Array<FlopReport>,
  /** Their means. */ means: MeansReport };

export type Frequency = { times: number, chances: number, share: number | null };

export type Graph = { hands: Array<number>, net: Array<number>, adjusted_net: Array<number>, showdown_net: Array<number>, non_showdown_net: Array<number> };

export type GroupStrategy = { weight: number,
  /** How often each of the actions is taken. */ strategy: Array<number> };

export type HandReport = { cards: string, strength: number, cactus_kev?: number, category: string, best: string, description: string, made?: string, draws?: Array<string>,
  /** Left out in a game without lows, and null for a hand without one. */ low?: number | null, best_low?: string | null, winner?: boolean, high_winner?: boolean, low_winner?: boolean };

export type HandStreet = { street: string, board: string, pot: number,
  /** By seat. */ equity: Array<number | null>, against_random: boolean };

export type IcmReport = {
  /** The mean winnings, bounties included. */ equities: Array<number>,
  /** The last place's prize, and a share of the rest in proportion to chips. */ chip_chop: Array<number>,
  /** The chips, as they were read. */ stacks: Array<number>,
  /** The prizes and bounties that are still to be won. */ pool: number,
  /** The prizes and the number of players, in words. */ tournament: string,
  /** For up to ten stacks, against each opponent: the loss by losing an all-in, over the gain by winning it. */ bubble_factors?: Array<Array<number | null>> };

export type IcmRequest = {
  /** The players' chips */ stacks: Amounts,
  /** The prizes from first place down, as in 70,30 or "$1,250.50 $800" or 50%,30%,20%, or in the program @FILE */ prizes: Amounts,
  /** The stacks at other tables, which count but are not listed */ others?: Amounts,
  /** The bounty on each player, the table first, or one amount for all */ bounties?: Amounts,
  /** A knockout pays half of the bounty, and adds the rest to the winner's own */ progressive: boolean };

export type Leak = {
  /** What the best response wins beyond the equilibrium's EV. */ worth: number,
  /** The part of it that the equilibrium strategy wins, with no change. */ unadjusted: number,
  /** What a best response gains with no leak at all, as the equilibrium is approximate. */ error: number,
  /** The opponent's EV at the equilibrium. */ equilibrium_ev: number,
  /** That of the equilibrium. */ equilibrium_exploitability: number,
  /** Where the best response differs most from the equilibrium, with the largest gain first. */ changes: Array<LeakChange> };

export type LeakChange = {
  /** The line to the decision, with `*` for each card. */ after: string,
  /** The made class. */ class: string,
  /** Those of its combos that change, if no card has come, and otherwise none. */ combos: string,
  /** The action that it takes more. */ action: string,
  /** How often it takes that at the equilibrium. */ from: number,
  /** How often it does now. */ to: number,
  /** What the EV at the start would lose if it went back. */ gain: number };

export type Legal = { to_call: number, min_raise_to: number | null, max_raise_to: number | null };

export type MeansReport = {
  /** It is always null, which marks the line of the means. */ flop: null,
  /** Whose decision it is, and where, in words. */ decision: string,
  /** The pot, the stack and the sizes, in words. */ betting: string,
  /** At the first decision, how far OOP's mean equity here is from that over every flop. */ equity_error: number | null,
  /** Each texture that some flop has. */ textures: Array<TextureReport>,
  /** Its share of the means, which allows for the hands that it blocks, and for how often play gets here. */ weight: number,
  /** From this decision on, in chips. */ ev: [number, number],
  /** Each player's share of the pot if nobody bet again. */ equity: [number, number],
  /** That of the play from here on, in chips. */ exploitability: number,
  /** Those of the player to act. */ actions: Array<ActionShare> };

export type Next = { kind: "decision" | "card" | "fold" | "showdown", to_act?: "oop" | "ip", steps: Array<string> };

export type NextCardsReport = {
  /** The mean over the cards. */ ev: [number, number], equity: [number, number], board: string, pot: number, stacks: [number, number],
  /** With the mean share of each. */ actions: Array<ActionShare>, cards: { [key in string]: CardFigures },
  /** Before the card. */ ranges: [string, string], betting: string,
  /** Those that the strategies obey. */ locks: Array<string>,
  /** The player who keeps to the equilibrium wherever no lock applies. */ frozen?: "oop" | "ip", leak?: Leak,
  /** All that have been run, including those before a save. */ iterations: number,
  /** What each player wins from the pot, less what they bet, or in a tournament their prize equity. */ start_ev: [number, number],
  /** The mean of what each player would gain by a best response. It is 0 at an equilibrium. */ exploitability: number,
  /** The least and the most that OOP's EV can be at an equilibrium. With rake or prizes the game is not zero-sum, so there is no such bound. */ bracket: [number, number] | null,
  /** What the pot is worth, of which the target is a share. */ pot_worth: number };

export type NotJudged = { preflop: boolean, reason: string, count: number };

export type OmahaRangeReport = {
  /** On a board, range text for the hands that are kept. */ range?: string,
  /** The number of cards in each hand. */ hole_cards: number,
  /** The number of hands with a weight above 0. */ combos: number,
  /** The sum of their weights. */ weighted_combos: number,
  /** The number of hands that can be dealt, in the range or not. */ possible_combos: number,
  /** `weighted_combos` as a share of `possible_combos`. */ share: number,
  /** Up to five hands, spread evenly over the range. */ examples: Array<string>,
  /** On a board, the made classes, strongest first. */ made?: { [key in string]: RangeGroup<string> },
  /** On a board, the draws. */ draws?: { [key in string]: RangeGroup<string> } };

export type PartialHandReport = {
  /** The cards as they were given */ cards: string,
  /** From 1 to 2,379, and greater wins */ partial_strength: number,
  /** The kind of hand, such as "two pair" */ category: string,
  /** The cards in the order that breaks ties */ best: string,
  /** The hand in words */ description: string,
  /** At a showdown, whether it is the best, alone or not */ winner?: boolean };

export type PlayedAction = { street: string, seat: number, action: string, amount: number, to: number, pot: number, all_in: boolean };

export type PlayerEquity = { equity: number, fraction?: string, std_error?: number, win: number, tie: number, wins?: number, ties?: number,
  /** Hi-lo's name for `win`. */ scoop?: number, high?: number, low?: number, categories?: { [key in string]: number }, outs?: Array<string> };

export type PlayerTotals = { name: string, unit: string, graph: Graph, by_position: { [key in string]: PositionTotals }, by_stakes: { [key in string]: Results },
  /** By class of starting hand, in hold'em. */ by_hand: { [key in string]: Results }, biggest_pots: Array<BigPot>, hands: number, net: number, adjusted_net: number, rake: number, bb_per_100: number, adjusted_bb_per_100: number,
  /** The 95% interval of the win rate is this much either side of it. */ bb_per_100_margin: number | null, adjusted_bb_per_100_margin: number | null,
  /** The part of `net` from hands in which the player went to a showdown. */ showdown_net: number, statistics: { [key in string]: Frequency }, aggression: Aggression };

export type PositionTotals = { hands: number, net: number, adjusted_net: number, rake: number, bb_per_100: number, adjusted_bb_per_100: number,
  /** The 95% interval of the win rate is this much either side of it. */ bb_per_100_margin: number | null, adjusted_bb_per_100_margin: number | null,
  /** The part of `net` from hands in which the player went to a showdown. */ showdown_net: number, statistics: { [key in string]: Frequency }, aggression: Aggression };

export type PostflopReport = {
  /** The hand that was asked about. */ hand?: ComboStrategy,
  /** From this decision on. */ ev: [number, number], equity: [number, number], board: string, pot: number, stacks: [number, number],
  /** How often play gets here. */ probability: number,
  /** That of the play from here on, in chips. */ decision_exploitability: number,
  /** Whether the play from here on was solved again, to bring that down to the target. */ solved_again: boolean,
  /** Whether a lock covers this decision. */ locked: boolean, to_act: "oop" | "ip", actions: Array<ActionShare>, combos: Array<ComboStrategy>, made: { [key in string]: GroupStrategy }, draws: { [key in string]: GroupStrategy }, grid: { [key in string]: GroupStrategy }, ranges: [string, string], betting: string,
  /** Those that the strategies obey. */ locks: Array<string>,
  /** The player who keeps to the equilibrium wherever no lock applies. */ frozen?: "oop" | "ip", leak?: Leak,
  /** All that have been run, including those before a save. */ iterations: number,
  /** What each player wins from the pot, less what they bet, or in a tournament their prize equity. */ start_ev: [number, number],
  /** The mean of what each player would gain by a best response. It is 0 at an equilibrium. */ exploitability: number,
  /** The least and the most that OOP's EV can be at an equilibrium. With rake or prizes the game is not zero-sum, so there is no such bound. */ bracket: [number, number] | null,
  /** What the pot is worth, of which the target is a share. */ pot_worth: number };

export type PostflopRequest = {
  /** The range of the player out of position, who acts first, or in the program @FILE */ oop: Holding,
  /** The range of the player in position */ ip: Holding,
  /** The flop, turn or river to start on */ board: Cards,
  /** The chips in the middle, as in 220 or 5.5 */ pot: number,
  /** The chips that each player has behind, or OOP's and IP's, as in 600,2400 */ stack: number | readonly [number, number],
  /** The game: holdem, short-deck or short-deck-trips */ game: Game,
  /** Bet sizes, as in 33%,12c,allin, by default 66%, and 150% too on the river. Give more for a street or a player, as in "river: 150%" or "ip flop: 33%" */ bets?: string | readonly string[],
  /** Raise sizes, as in 2.5x,60%,allin or none, by default 3x. Give more as for bets */ raises?: string | readonly string[],
  /** Sizes of OOP's lead after calling on the street before, or none. By default they are the bets */ donks?: string | readonly string[],
  /** The most raises on one street */ maxRaises?: number,
  /** Go all in if a size would leave less than this much of the pot after a call. By default it is 20% with the default bets, and otherwise 0% */ allInThreshold?: Percent,
  /** The house's share of the final pot, as in 5% */ rake?: Percent,
  /** The most chips that the house takes */ rakeCap?: number,
  /** Play for these prizes, from first place down, as in 50,30,20, or in the program @FILE */ prizes?: Amounts,
  /** The stacks of the tournament's other players, at this table or any other */ others?: Amounts,
  /** The bounties on OOP, IP and then the others, or one amount for all */ bounties?: Amounts,
  /** A knockout pays half of the bounty, and adds the rest to the winner's own */ progressive: boolean,
  /** Start in the middle of the street, after actions such as "check, bet 50". The pot and the stack are from before them, and the ranges from after */ played?: string,
  /** Fixed strategies, as in "ip river => fold for second pair or worse". A text may have one on each line */ lock: string | readonly string[],
  /** Keep the locked player at the equilibrium everywhere else, and find the best response */ freeze: boolean };

export type PotOdds = { pot: number, call: number, equity_needed: number, ev: number,
  /** That of `ev`. */ std_error?: number };

export type PreflopAction = { action: "fold" | "check" | "call" | "raise",
  /** The total of a raise. */ to?: number, all_in: boolean,
  /** Of the hands that get here. */ share: number,
  /** The weight with which each hand gets here and takes it. */ range: string };

export type PreflopDecision = {
  /** The actions so far, such as "fold" and "raise to 2.5". */ after: Array<string>, to_act: number, pot: number,
  /** How often play gets here. */ probability: number, actions: Array<PreflopAction>,
  /** What the tree leaves out here, if a player might want it. */ note?: string,
  /** For the decision that was asked for, each class of hand that gets here. */ hands?: { [key in string]: PreflopHand } };

export type PreflopHand = { weight: number,
  /** By action. */ strategy: Array<number>,
  /** From here on, so a fold is worth 0, or in a tournament prize equities. */ action_evs: Array<number> };

export type PreflopOpening = { seat: number, share: number, range: string };

export type PreflopReport = {
  /** The mean gain in the hand, or in a tournament the prize equity after it. */ ev: Array<number>,
  /** What a seat could add within the model, by changing only its own strategy. */ gain: Array<number>, short_of_target: boolean, iterations: number,
  /** Whether some pots are valued by the model of a flop. */ uses_flop_model: boolean,
  /** The positions, such as "BTN". */ seats: Array<string>,
  /** The hands with which each seat raises when it is first in. */ openings: Array<PreflopOpening>,
  /** The one that was asked for, or all that play can reach. */ decisions: Array<PreflopDecision> };

export type PreflopRequest = {
  /** The number of seats, from 2 to 9, by default 6 */ players?: number,
  /** Each player's big blinds before posting, up to 300, by default 100 */ stack?: number,
  /** Instead, a stack for each seat, from the one after the big blind round to the big blind */ stacks?: Amounts,
  /** The small blind, in big blinds, by default 0.5 */ smallBlind?: number,
  /** The ante that each player posts, in big blinds */ ante?: number,
  /** The ante that the big blind posts for the table, which is usually 1 */ bigBlindAnte?: number,
  /** The straddle that the first seat posts, which is usually 2 */ straddle?: number,
  /** The house's share of a pot that has a flop, as in 5% */ rake?: Percent,
  /** The most big blinds that the house takes */ rakeCap?: number,
  /** Play for these prizes, from first place down, as in 50,30,20, or in the program @FILE */ prizes?: Amounts,
  /** The stacks at other tables, in big blinds */ others?: Amounts,
  /** The bounty on each player, the table first, or one amount for all */ bounties?: Amounts,
  /** A knockout pays half of the bounty, and adds the rest to the winner's own */ progressive: boolean,
  /** Sizes of the first raise, as in 2.5 or 2,allin. Give more for a seat, as in "SB: 3" */ open: number | string | readonly (number | string)[],
  /** Sizes of the second raise, as in 3x or 9bb. Give more for a seat or a position, as in "oop: 4x" */ threeBet: string | readonly string[],
  /** Sizes of the third raise, as in 2.2x,allin */ fourBet: string | readonly string[],
  /** Who may limp: none, sb (the default) or all */ limps?: "none" | "sb" | "all",
  /** Each player only folds or goes all in, as in push-fold */ allInOnly: boolean,
  /** Fixed strategies, as in "BTN opens 60%" or "BTN raise, BB => call for QQ+" */ lock: string | readonly string[],
  /** Stop when no seat can gain this many big blinds within the model, by default 0.002 */ target?: number };

export type PushFoldDecision = { after: ("fold" | "all in")[], to_act: number, actions: [ActionRange, ActionRange],
  /** For the decision that was asked for: how often play gets there. */ probability?: number,
  /** What each class of hand gains there by an all-in over a fold. */ hand_gains?: { [key in string]: number },
  /** The largest standard error of those. */ hand_gain_error?: number };

export type PushFoldReport = { value: number, exploitability: number, push: PushFoldStrategy, call: PushFoldStrategy };

export type PushFoldRequest = {
  /** The big blinds of 2 to 9 seats before posting, from the first to act to the big blind */ stacks?: Amounts,
  /** Instead, the two ranges of a heads-up game for chips, with this many big blinds each */ stack?: number,
  /** The ante that each player posts, in big blinds */ ante: number,
  /** The ante that the big blind posts for the table, which is usually 1 */ bigBlindAnte?: number,
  /** Play for these prizes, from first place down, as in 50,30,20, or in the program @FILE */ prizes?: Amounts,
  /** The stacks at other tables, in big blinds */ others?: Amounts,
  /** The bounty on each player, the table first, or one amount for all */ bounties?: Amounts,
  /** A knockout pays half of the bounty, and adds the rest to the winner's own */ progressive: boolean,
  /** Fix a range, as in "BB calls TT+,AQ+" or "BTN pushes 40%". There may be several */ lock: string | readonly string[],
  /** Show one decision, with each hand's gain over folding, as in "fold, all in", or "" for the first */ after?: string,
  /** Stop when no seat can gain this many big blinds, by default 0.005. With prizes, a big blind counts as at most 1% of the pool */ target?: number };

export type PushFoldStrategy = { share: number, range: string };

export type PushFoldTableReport = {
  /** The mean gain in the hand, or in a tournament the prize equity after it. */ ev: Array<number>,
  /** What a seat could add by changing only its own strategy, judged on other deals than it was chosen on. */ gain: Array<number>,
  /** The same, judged on the same deals, which errs high. */ gain_bound: Array<number>,
  /** The largest standard error of an EV. */ ev_error: number, short_of_target: boolean,
  /** The positions, such as "BTN". */ seats: Array<string>,
  /** All of them, or the one that was asked for. */ decisions: Array<PushFoldDecision> };

export type RangeGroup<Hands = string> = {
  /** How many there are. */ combos: number,
  /** The sum of their weights. */ weighted_combos: number,
  /** Of the range's weight. */ share: number,
  /** The combos. In Omaha they are range text. */ range: Hands };

export type RangeReport = {
  /** The hands. */ range: string, combos: number, weighted_combos: number,
  /** The mean weight of each class that has any. */ grid: { [key in string]: number },
  /** On a board, the made classes, strongest first. */ made?: { [key in string]: RangeGroup<string> },
  /** On a board, the draws. */ draws?: { [key in string]: RangeGroup<string> } };

export type ReplayReport = { kind: "hand", file: string, hand: number, id: string | null, line?: number, } & ({ "status": "ok" } & ValidHand | { "status": "skipped", reason: string, } | { "status": "invalid", reason: string,
  /** The option that may put it right. */ field?: string, });

export type ReplayRequest = {
  /** Only this player, and only their hands. By default it is the files' owner, or everyone if they have none */ player?: string,
  /** Another name of that player, as on another site. It may be given many times */ alias: string | readonly string[],
  /** Every player, not only the files' owner */ allPlayers: boolean,
  /** Only the hands with this id */ hand?: string,
  /** From this date or time on, by the site's clock, as in 2026-03-14 */ since?: string,
  /** Up to the end of this date or time */ until?: string,
  /** From these sites, as in GGPoker,WPN */ site: string | readonly string[],
  /** At these blinds, as in 0.05/0.1, or these big blinds */ stakes: string | number | readonly (string | number)[],
  /** Of this game */ game?: Game,
  /** From cash or tournament tables */ format?: string,
  /** With this many players dealt in, as in 6, 2-3 or 7+ */ tableSize: string | number | readonly (string | number)[],
  /** Of these kinds before the flop: walk, limped, raised (once), 3-bet or 4-bet (and more) */ pot: string | readonly string[],
  /** With the player in these positions: EP, HJ, CO, BTN, SB or BB */ position: string | readonly string[],
  /** With the player's cards in this range. It is hold'em's, unless the game is given */ holeCards?: string,
  /** With this effective stack for the player, in big blinds, as in 20-40 or 150+ */ depth: string | number | readonly (string | number)[],
  /** Where the player saw the flop, or did not */ sawFlop?: boolean,
  /** Where the player went to a showdown, or did not */ showdown?: boolean };

export type Results = { hands: number, net: number, adjusted_net: number, rake: number, bb_per_100: number, adjusted_bb_per_100: number,
  /** The 95% interval of the win rate is this much either side of it. */ bb_per_100_margin: number | null, adjusted_bb_per_100_margin: number | null,
  /** The part of `net` from hands in which the player went to a showdown. */ showdown_net: number };

export type ReviewReport = {
  /** Those in which something was judged, or there was nothing to decide. */ hands: number, loss: number, loss_per_100: number | null,
  /** The part of the loss that may be only the solver's error. */ loss_within_error: number,
  /** In the hands that were solved after the flop. */ postflop_loss: number, grades: { [key in string]: number },
  /** The costliest first. */ leaks: Array<DescribedLeak>,
  /** The ids of the hands with an inaccuracy or worse, the costliest first. */ worst_hands: Array<string>, not_judged: Array<NotJudged>, assumptions: Array<string>,
  /** Whether the work was stopped before its end. */ stopped: boolean, decisions: Array<ReviewedDecision> };

export type ReviewRequest = {
  /** Also solve this many of the largest pots that were heads-up from the flop. By default none, or with --hand, that one */ postflop?: number,
  /** Judge tournament hands by these prizes, from first place down, as in 50,30,20, or in the program @FILE */ prizes?: Amounts,
  /** The stacks at other tables, in chips */ others?: Amounts,
  /** The house's share of a pot that has a flop, as in 5%. By default it is estimated from the hands */ rake?: Percent,
  /** The most big blinds that the house takes */ rakeCap?: number };

export type ReviewedDecision = { id: string, street: "preflop" | "flop" | "turn" | "river",
  /** It is null if the decision is not judged, and there is then a `reason`. */ loss: number | null, grade: "best" | "good" | "inaccuracy" | "mistake" | "blunder" | null, options: Array<ReviewedOption>,
  /** A loss up to this may be only the solver's own error. */ error: number | null, reason?: string, judged_in: "chips" | "prizes" | null, player: string, position: string, cards: string,
  /** As far as it was dealt by then. */ board: string, pot: number, situation: string, file: string | null, line: number | null,
  /** For a hand that was asked for by its id: by position, the player's first. */ ranges?: { [key in string]: string },
  /** For such a hand, the program's command that solves this spot. */ command?: string, action: "fold" | "check" | "call" | "bet" | "raise",
  /** The total of a bet or a raise. */ to?: number };

export type ReviewedOption = { share: number, ev: number, action: "fold" | "check" | "call" | "bet" | "raise",
  /** The total of a bet or a raise. */ to?: number };

export type RulesRequest = {
  /** Each seat's chips */ stacks: Array<number>,
  /** The small blind, the big blind and any straddles */ blinds: Array<number>,
  /** Each seat's ante, in the order of the blinds */ antes: Array<number>,
  /** no-limit, which is the default, pot-limit or fixed-limit */ betting?: string,
  /** The smallest bet, by default the big blind */ minBet?: number,
  /** The most bets and raises on a fixed-limit street, by default 4 */ cap?: number };

export type SessionReport = {
  /** Numbers of hands. */ valid: number, skipped: number, invalid: number,
  /** The valid hands that pass the filters, if there are filters. */ matching: number | null,
  /** By currency, and in each the biggest winner first. */ players: Array<PlayerTotals>,
  /** By currency. */ tournament_totals: Array<TournamentTotals>, tournaments: Array<TournamentReport> };

export type SolveProgress = {
  /** All that have been run. */ iterations: number,
  /** In chips, when it was last measured. */ exploitability: number,
  /** An estimate of the share of the work that is done, from 0 to 1. */ done: number };

export type SolveStatus = {
  /** The size of the numbers in which rivers are stored. */ bits: 16 | 32,
  /** Whether the last solve stopped before it met its target. */ short_of_target: boolean,
  /** With a frozen player, what their locks are worth to the other. */ leak?: Leak,
  /** All that have been run, including those before a save. */ iterations: number,
  /** What each player wins from the pot, less what they bet, or in a tournament their prize equity. */ start_ev: [number, number],
  /** The mean of what each player would gain by a best response. It is 0 at an equilibrium. */ exploitability: number,
  /** The least and the most that OOP's EV can be at an equilibrium. With rake or prizes the game is not zero-sum, so there is no such bound. */ bracket: [number, number] | null,
  /** What the pot is worth, of which the target is a share. */ pot_worth: number };

export type TextureReport = {
  /** Its name, such as "two-tone". */ texture: string,
  /** How many flops have it. */ flops: number,
  /** Its share of the means, which allows for the hands that it blocks, and for how often play gets here. */ weight: number,
  /** From this decision on, in chips. */ ev: [number, number],
  /** Each player's share of the pot if nobody bet again. */ equity: [number, number],
  /** That of the play from here on, in chips. */ exploitability: number,
  /** Those of the player to act. */ actions: Array<ActionShare> };

export type TournamentReport = { kind: "tournament", file: string, line: number, site: string, id: string, name: string, player: string | null, time: string | null, time_zone: string | null, currency: string | null, unit: string, entry_price: number,
  /** All that was paid, with fees and re-entries. */ buy_in: number, place: number | null, entrants: number | null,
  /** With the bounties. It is null if the summary has no result. */ prize: number | null, bounties: number | null, other_buy_in: string | null, other_prize: string | null };

export type TournamentResults = { played: number, buy_ins: number,
  /** With the bounties. */ prizes: number, bounties: number, profit: number, roi: number | null, in_the_money: number | null, other_buy_ins: number, other_prizes: number };

export type TournamentTotals = { unit: string,
  /** By the price of one entry. */ by_buy_in: { [key in string]: TournamentResults },
  /** The running profit: at the start, and after each tournament. */ graph: Array<number>, played: number, buy_ins: number,
  /** With the bounties. */ prizes: number, bounties: number, profit: number, roi: number | null, in_the_money: number | null, other_buy_ins: number, other_prizes: number };

export type ValidHand = { players: Array<string>,
  /** On PokerNow, if some player has another name in the same log. */ latest_names?: Array<string>, currency: string | null, unit: string, finishing_stacks: Array<number | null>, net: Array<number>, adjusted_net: Array<number>, notes?: Array<string>, recorded_net: Array<number>, adjusted_recorded_net: Array<number>, cash_outs: Array<number>, side_payments?: Array<number>, pot: number, rake: number | null, site: string | null, tournament: string | null, time: string | null, time_zone: string | null, game: Game, limit: string, stakes: [number, number], owner: number | null, copy?: boolean, positions: Array<string>, starting_stacks: Array<number | null>, hole_cards: Array<string>, board: string, other_boards: Array<string>, actions: Array<PlayedAction>, streets?: Array<HandStreet> };

export type ViewReport = { seat: number,
  /** Its own cards. They are empty if a recorded hand never shows them. */ hole: string,
  /** Each seat's, if they are its own or have been shown down. */ holes: Array<string | null>, board: string, street: string, to_act: number | null, pot: number, stacks: Array<number | null>, street_bets: Array<number>, in_hand: Array<number>,
  /** What this seat may do besides fold, if it is its turn. */ legal_actions: Legal | null, actions: Array<PlayedAction>,
  /** The name of its information set. */ key: string,
  /** The hand so far as this seat saw it, unless PHH cannot express it. */ phh: string | null };

export type WeightedFlop = {
  /** The three cards. */ flop: string,
  /** A list's weights add up to 1. */ weight: number };

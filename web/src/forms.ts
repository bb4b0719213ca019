/** Each tool's fields, as its worked example has them. Links store their names, so none may change. */

const TOURNAMENT = { prizes: "", others: "", bounties: "", progressive: "" };

const BETTING = {
  game: "holdem",
  oop: "30%",
  ip: "40%",
  pot: "220",
  stack: "890",
  /** If it differs. */
  ipStack: "",
  bets: "33%,100%",
  raises: "3x",
  donks: "",
  maxRaises: "",
  allInThreshold: "",
  rake: "",
  rakeCap: "",
  target: "0.5%",
  /** The steps to the decision shown, separated by commas. */
  line: "",
};

export const EXAMPLES = {
  hands: {
    ...{ player: "", since: "", until: "", format: "", stakes: "", position: "", pot: "" },
    ...{ site: "", game: "", tableSize: "", holeCards: "", depth: "", sawFlop: "", showdown: "" },
    /** The hand that is open: its id, and where it is. */
    ...{ hand: "", file: "", at: "" },
  },
  /** `spot` is the query of the tool that it deals `from`. */
  practice: { from: "push-fold", spot: "", skip: "yes" },
  preflop: {
    ...{ players: "3", stack: "100", stacks: "", smallBlind: "", ante: "", bigBlindAnte: "" },
    ...{ straddle: "", rake: "", rakeCap: "", open: "", threeBet: "", fourBet: "", limps: "" },
    ...{ lock: "", line: "", played: "", hand: "", board: "Ks7h2d", ...TOURNAMENT },
  },
  solver: {
    ...BETTING,
    ...{ board: "Qs9h5h2c7d", played: "", lock: "", freeze: "", hand: "", ...TOURNAMENT },
  },
  flops: {
    ...BETTING,
    ...{ oop: "TT+,AQs+,AKo,A5s", ip: "JJ-77,AQs-ATs,KQs,JTs", pot: "20", stack: "20" },
    ...{ bets: "50%", raises: "allin", target: "2%", flops: "10" },
  },
  icm: {
    ...TOURNAMENT,
    stacks: "50000, 30000, 12000, 8000",
    prizes: "500, 300, 200",
    bigBlind: "2000",
  },
  /** Heads-up it has one `stack`, and otherwise `stacks`. */
  "push-fold": {
    ...{ ...TOURNAMENT, stack: "", stacks: "12, 20, 8", prizes: "65, 35" },
    ...{ ante: "", bigBlindAnte: "", lock: "", line: "" },
  },
  equity: {
    game: "holdem",
    holeCards: "",
    player: ["22+, A2s+, K9s+, Q9s+, JTs-65s, ATo+, KJo+", "TT+, AQs+, AKo"],
    board: "Kh7h2c",
    dead: "",
    /** The number of the player whose details are shown, if not the first. */
    details: "",
  },
  board: {
    game: "holdem",
    range: "22+, A2s+, K9s+, Q9s+, J9s+, T8s+, 98s-65s, ATo+, KJo+, QJo",
    board: "Jh9h4c",
    dead: "",
    classes: "top pair,flush draw",
  },
};

export type Forms = typeof EXAMPLES;
export type Name = keyof Forms;

/** Poker hand evaluation, ranges, equity, solvers and hand histories. */

export { comboIndex, formatCards, parseCards } from "./cards.js";
export type { Cards, Game } from "./cards.js";
export type { Amounts, Percent } from "./check.js";
export { CancelledError } from "./engine.js";
export type { OnNote, OnProgress, RequestError } from "./engine.js";
export { comboEquities, equity, equityBatch, handStrengths } from "./equity.js";
export type { ComboOptions, EquityBatchOptions, EquityOptions, HandStrength } from "./equity.js";
export { evaluate, evaluateBatch, evaluatePartial, strength } from "./evaluate.js";
export type { BatchOptions, EvaluateOptions } from "./evaluate.js";
export { flopReport, flopSubset } from "./flops.js";
export type { FlopOptions } from "./flops.js";
export { readDecisions, readHands, replay, review } from "./history.js";
export type {
  FileError,
  HistoryFile,
  ReadHandsOptions,
  RecordedDecision,
  ReplayOptions,
  ReviewOptions,
} from "./history.js";
export { init } from "./init.js";
export { canonical, flops, Indexer } from "./isomorphism.js";
export { DealtHand, View } from "./play.js";
export type { Action, DealOptions } from "./play.js";
export { Postflop, postflop, postflopMemory } from "./postflop.js";
export type { ActOptions, Line, SizeOptions, SolveOptions, SpotOptions } from "./postflop.js";
export { Preflop, preflop, preflopPlayed } from "./preflop.js";
export type { PreflopOptions } from "./preflop.js";
export { describeRange, Range } from "./range.js";
export type { DescribeOptions, Holding } from "./range.js";
export { icm, pushFold } from "./tournament.js";
export type { IcmOptions, PushFoldOptions, PushFoldTableOptions } from "./tournament.js";
export type * from "./generated.js";

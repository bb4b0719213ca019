/** What the page keeps on this device. */

import type { ReviewedDecision, ReviewReport } from "riverrank";

/** The keys in IndexedDB. */
export const FILES = "hand-histories";
export const REVIEW = "review";

/** A review, with only those decisions that were an inaccuracy or worse. */
export interface Review extends Omit<ReviewReport, "decisions"> {
  faults: ReviewedDecision[];
  /** The files and the options that it is of. */
  key: string;
}

/** What the page keeps on this device. */

import type { ReviewedDecision, ReviewReport } from "riverrank";

/** The keys in IndexedDB. The reviews are a list with the latest last, and an event of that name tells of a change. */
export const FILES = "hand-histories";
export const REVIEWS = "reviews";

/** A review, with only those decisions that were an inaccuracy or worse. */
export interface Review extends Omit<ReviewReport, "decisions"> {
  faults: ReviewedDecision[];
  /** When it was made, which names it in a link. */
  id: string;
  /** The files and the options that it is of. */
  key: string;
  /** The names of those files, and the tool's fields that show it. */
  files: string[];
  fields: Record<string, string>;
}

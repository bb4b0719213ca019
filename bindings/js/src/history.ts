/** Hand histories: the poker sites' and PHH. */

import * as check from "./check.js";
import { asText, CancelledError, Engine, errorOf, SLICE_MS } from "./engine.js";
import type { Failure, Input, OnProgress, RequestError } from "./engine.js";
import type {
  Choice,
  ReplayReport,
  ReplayRequest,
  ReviewReport,
  ReviewRequest,
  SessionReport,
  ViewReport,
} from "./generated.js";
import { View } from "./play.js";

/** A file's text, or its bytes, which may be a zip's. It may have a name for messages to use, and its own encoding. */
export type HistoryFile = Contents | { name: string; contents: Contents; encoding?: string };
type Contents = string | Uint8Array | ArrayBuffer;

/** If some bytes are not valid text, `field` is `"encoding"` and `file` is their file's name. */
export type FileError = RequestError;

interface ReadOptions {
  /** The encoding of bytes with no byte-order mark, such as `"windows-1251"`. The default is UTF-8. */
  encoding?: string;
  /** Gets what the user should know, such as repeated hands. The default is `console.warn`. */
  onNote?: (note: string) => unknown;
  /** Gets the error of a file that cannot be read, and reading goes on. By default it is thrown. */
  onError?: (error: FileError) => unknown;
  onProgress?: OnProgress;
}

export type ReadHandsOptions = ReadOptions & Partial<Omit<ReplayRequest, "allPlayers">>;

export interface ReplayOptions extends ReadOptions, Partial<Omit<ReplayRequest, "hand">> {
  /** Gets each hand, valid or not, as `readHands` would give it. */
  onHand?: (hand: ReplayReport) => unknown;
}

export interface ReviewOptions extends ReadOptions, Partial<ReplayRequest & ReviewRequest> {
  /** Judges only this one, from 0, of so many parts of the play before the flop, so that workers can share it. */
  part?: readonly [number, number];
  /** Gets a part's verdicts as they come, as text. */
  onVerdicts?: (verdicts: string) => unknown;
  /** Such texts, for the same files and options. The report is then of these, and nothing is solved. */
  verdicts?: readonly string[];
}

const REVIEW_FIELDS = ["postflop", "prizes", "others", "rake", "rake_cap"];

const READ_CHECKS = {
  encoding: check.text,
  onNote: check.callback,
  onError: check.callback,
  onProgress: check.callback,
};

/** Reads and checks each hand as it is asked for. A hand that comes twice is given once. */
export function readHands(
  files: HistoryFile | readonly HistoryFile[],
  options: ReadHandsOptions = {},
): Generator<ReplayReport, void> {
  const [own, request] = check.options(options, READ_CHECKS);
  return new Reading(files, own, { request, wants_reports: true, wants_totals: false }).hands();
}

/** A decision of a recorded hand: what the player to act could see, and what they did. */
export interface RecordedDecision {
  hand: ReplayReport;
  view: View;
  action: Pick<Choice, "action" | "to">;
}

/** Steps through every decision of each hand that `readHands` would give. One that is not valid gets a note. */
export function* readDecisions(
  files: HistoryFile | readonly HistoryFile[],
  options: ReadHandsOptions = {},
): Generator<RecordedDecision, void> {
  const [own, request] = check.options(options, READ_CHECKS);
  const reading = new Reading(files, own, { request, wants_reports: true, wants_totals: false });
  for (const hand of reading.validHands()) {
    for (const { view, action } of reading.decisions()) {
      yield {
        hand,
        view: new View(view),
        action: { action: action.action, ...(action.to !== undefined && { to: action.to }) },
      };
    }
  }
}

/** Each player's results, statistics and running graph, for each currency, and the tournaments. */
export function replay(
  files: HistoryFile | readonly HistoryFile[],
  options: ReplayOptions = {},
): SessionReport {
  const [{ onHand, ...own }, request] = check.options(options, {
    ...READ_CHECKS,
    onHand: check.callback,
  });
  const reading = new Reading(files, own, { request, wants_reports: !!onHand, wants_totals: true });
  try {
    for (const hand of reading.hands()) onHand?.(hand);
  } catch (error) {
    throw error instanceof CancelledError ? new CancelledError(reading.totals()) : error;
  }
  return reading.totals();
}

/**
 * Grades the decisions of the files' owner, or of a `player`, and finds their leaks. It blocks, so a page runs it in a
 * worker. If `onProgress` returns `false`, the `CancelledError`'s `partial` has the verdicts so far.
 */
export function review(
  files: HistoryFile | readonly HistoryFile[],
  options: ReviewOptions = {},
): ReviewReport {
  const [{ onProgress, part, onVerdicts, verdicts, ...own }, fields] = check.options(options, {
    ...READ_CHECKS,
    part: check.plain,
    onVerdicts: check.callback,
    // They may be longer than other text.
    verdicts: check.listOf(String),
  });
  const shared = part ?? (verdicts && [0, 0]);
  if (shared && fields.postflop)
    throw new Error("only the play before the flop is judged in parts");
  const those = (isOwn: boolean) =>
    Object.fromEntries(
      Object.entries(fields).filter(([name]) => REVIEW_FIELDS.includes(name) === isOwn),
    );
  const wanted = {
    request: those(false),
    review: those(true),
    wants_reports: true,
    wants_totals: false,
  };
  const reading = new Reading(files, own, wanted);
  const { onNote = console.warn } = own;
  for (const hands = reading.validHands(); !hands.next().done;);
  return reading.review([shared ?? null, verdicts ?? []], {
    onNote,
    onProgress,
    output: asText(onVerdicts),
  });
}

type OpenFile = Input & { name: string; encoding?: string };

function open(file: unknown, index: number, usual?: string): OpenFile {
  const label = `file ${index + 1}`;
  const checks = { name: check.text, encoding: check.text, contents: (value: unknown) => value };
  const given = check.typeName(file) === "Object" ? check.only(file, checks) : {};
  const { name = label, contents = file, encoding = usual } = given;
  // Text gets a byte-order mark, which overrules any encoding.
  const bytes =
    typeof contents === "string"
      ? new TextEncoder().encode(contents.replace(/^\ufeff?/, "\ufeff"))
      : check.bytes(contents, `${label}, if not text,`);
  return { name, encoding, bytes, at: 0 };
}

/** What one step of `rust/full/history.rs` finds. A hand that is not wanted is null. */
type Found = { hand?: ReplayReport | null; note?: string; error?: Failure } | null;

/** One pass through some files. */
class Reading {
  readonly #engine = new Engine();
  readonly #files: OpenFile[];
  readonly #options: check.Checked<typeof READ_CHECKS>;

  constructor(files: unknown, options: check.Checked<typeof READ_CHECKS>, wanted: object) {
    this.#files = Array.from(Array.isArray(files) ? files : [files], (file, index) =>
      open(file, index, options.encoding),
    );
    this.#options = options;
    const names = this.#files.map(({ name, encoding }) => [name, encoding]);
    this.#ask("openFiles", { files: names, ...wanted });
  }

  *hands(): Generator<ReplayReport, void> {
    const { onNote = console.warn, onError, onProgress } = this.#options;
    let nextProgress = 0;
    for (let found; (found = this.#ask("nextHand") as Found) !== null;) {
      if (found.hand) yield found.hand;
      else if (found.note) onNote(found.note);
      else if (found.error && onError) onError(errorOf(found.error));
      else if (found.error) throw errorOf(found.error);
      if (onProgress && performance.now() >= nextProgress) {
        if (onProgress(this.#shareRead()) === false) throw new CancelledError();
        nextProgress = performance.now() + SLICE_MS;
      }
    }
  }

  /** The others get a note. */
  *validHands(): Generator<ReplayReport, void> {
    const { onNote = console.warn } = this.#options;
    for (const hand of this.hands()) {
      if (hand.status === "ok") yield hand;
      else onNote(`${hand.file}, hand ${hand.id ?? hand.hand}: ${hand.reason}`);
    }
  }

  /** Those of the last hand. */
  decisions(): { view: ViewReport; action: Choice }[] {
    return this.#ask("decisions") as { view: ViewReport; action: Choice }[];
  }

  totals(): SessionReport {
    return this.#ask("totals") as SessionReport;
  }

  review(request: unknown, streams: Parameters<Engine["run"]>[2]): ReviewReport {
    return this.#engine.run("review", request, streams) as ReviewReport;
  }

  #shareRead(): number {
    const size = this.#files.reduce((total, file) => total + file.bytes.length, 0);
    return this.#files.reduce((total, file) => total + file.at, 0) / Math.max(1, size);
  }

  #ask(name: string, fields?: object): unknown {
    return this.#engine.run(name, fields, { inputs: this.#files });
  }
}

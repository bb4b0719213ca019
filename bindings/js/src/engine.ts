/** Runs requests on an instance of the WebAssembly module. `rust/host.rs` is the other side. */

/** Gets the share of the work that is done, from 0 to 1. Returning `false` cancels the work. */
export type OnProgress = (done: number) => unknown;

/** Gets what the user should know, such as range text that may not mean what its writer expects. */
export type OnNote = (note: string) => unknown;

/** An `onProgress` callback returned `false`. */
export class CancelledError<Result = unknown> extends Error {
  override name = "CancelledError";

  /** @param partial The result so far, if there is one. */
  constructor(readonly partial?: Result) {
    super("the work was cancelled");
  }
}

/** Bad input. `field` is the option at fault, and `file` a file whose bytes are not valid text. */
export type RequestError = Error & { field?: string; file?: string };

/** An error as `rust/lib.rs` describes it. */
export interface Failure {
  class: "Error" | "TypeError" | "RangeError";
  message: string;
  field: string | null;
  file: string | null;
}

export function errorOf({ class: kind, message, field, file }: Failure): RequestError {
  return Object.assign(new globalThis[kind](message), field && { field }, file && { file });
}

/** The longest that work runs between two calls of `onProgress`, or turns of the event loop. */
export const SLICE_MS = 25;

/** Bytes for the module to read, and how many it has read. */
export interface Input {
  bytes: Uint8Array;
  at: number;
}

/** An output that fills `target` from its start. */
export function appendingTo(target: Uint8Array): (bytes: Uint8Array) => void {
  let written = 0;
  return (bytes) => {
    target.set(bytes, written);
    written += bytes.length;
  };
}

/** An output that gives each write to a callback, if there is one. */
export const asText = (callback?: (text: string) => unknown) => (bytes: Uint8Array) =>
  void callback?.(decoder.decode(bytes));

/** What a request may use besides its JSON. */
interface Streams {
  inputs?: readonly Input[];
  /** Must copy the bytes, which are a view of the module's memory. */
  output?: (bytes: Uint8Array) => void;
  onProgress?: OnProgress | undefined;
  /** The default is `console.warn`. */
  onNote?: OnNote | undefined;
}

interface Call extends Streams {
  request: Input;
  reply: string;
  nextProgress: number;
  isCancelled?: true;
  /** What a callback threw. It is rethrown once the module has returned, as Rust cannot unwind. */
  thrown?: { error: unknown };
}

interface Exports {
  memory: WebAssembly.Memory;
  serve(length: number): number;
  strength(count: number, ...cards: (number | undefined)[]): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();
let module: WebAssembly.Module | undefined;
let sharedEngine: Engine | undefined;

export const isLoaded = (): boolean => module !== undefined;

export function setModule(compiled: WebAssembly.Module): void {
  module = compiled;
}

/** The instance for requests that leave nothing behind. */
export function shared(): Engine {
  return (sharedEngine ??= new Engine());
}

export class Engine {
  readonly exports: Exports;
  #call: Call = { request: { bytes: new Uint8Array(), at: 0 }, reply: "", nextProgress: 0 };
  #failure: Error | undefined;

  constructor() {
    if (!module) throw new Error("riverrank is not loaded yet: await init() first");
    const host = {
      read: this.#read.bind(this),
      write: this.#write.bind(this),
      note: this.#note.bind(this),
      progress: this.#progress.bind(this),
    };
    this.exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  /** Sends one of the requests of `rust/lib.rs`, and returns its reply or throws its error. */
  run(name: string, fields: unknown = null, streams: Streams = {}): unknown {
    if (this.#failure) throw this.#failure;
    const bytes = encoder.encode(JSON.stringify([name, fields]));
    const call: Call = { ...streams, request: { bytes, at: 0 }, reply: "", nextProgress: 0 };
    const isOk = this.#serve(call);
    if (call.thrown) throw call.thrown.error;
    if (call.isCancelled) throw new CancelledError(isOk ? JSON.parse(call.reply) : undefined);
    if (!isOk) throw errorOf(JSON.parse(call.reply) as Failure);
    return JSON.parse(call.reply);
  }

  #serve(call: Call): boolean {
    // A callback may make a request of its own.
    const outer = this.#call;
    this.#call = call;
    try {
      return this.exports.serve(call.request.bytes.length) !== 0;
    } catch (cause) {
      // Rust aborts if the host refuses it memory, and the instance is then in no known state.
      if (sharedEngine === this) sharedEngine = undefined;
      const reason = call.reply || "it ran out of memory";
      throw (this.#failure = new Error(`riverrank has stopped: ${reason}`, { cause }));
    } finally {
      this.#call = outer;
    }
  }

  #view(start: number, length: number): Uint8Array {
    // An address above 2 GiB arrives as a negative number.
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, length);
  }

  #read(stream: number, start: number, room: number): number {
    const input = stream === 0 ? this.#call.request : this.#call.inputs?.[stream - 1];
    if (!input) return 0;
    const bytes = input.bytes.subarray(input.at, input.at + room);
    this.#view(start, room).set(bytes);
    input.at += bytes.length;
    return bytes.length;
  }

  #write(stream: number, start: number, length: number): boolean {
    const bytes = this.#view(start, length);
    return this.#guard((call) => {
      if (stream === 0) call.reply = decoder.decode(bytes);
      else call.output?.(bytes);
    });
  }

  #note(start: number, length: number): void {
    const text = decoder.decode(this.#view(start, length));
    this.#guard(({ onNote = console.warn }) => onNote(text));
  }

  #progress(done: number): boolean {
    const call = this.#call;
    if (!call.onProgress) return true;
    if (call.isCancelled) return false;
    if (performance.now() < call.nextProgress) return true;
    let answer: unknown = false;
    this.#guard(() => (answer = call.onProgress?.(done)));
    call.nextProgress = performance.now() + SLICE_MS;
    if (answer === false) call.isCancelled = true;
    return answer !== false;
  }

  #guard(action: (call: Call) => unknown): boolean {
    try {
      action(this.#call);
      return true;
    } catch (error) {
      this.#call.thrown ??= { error };
      return false;
    }
  }
}

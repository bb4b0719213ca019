/** The page's end of a worker. */

import { failureOf } from "../errors";
import { moduleOf } from "./modules";
import type { Context, Listeners, Reply, Request } from "./protocol";
import type { Jobs } from "./worker";

export type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
export type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;
type PartialOf<Name extends keyof Jobs> =
  Parameters<Jobs[Name]>[1] extends Context<infer Partial> ? Partial : never;

const LIGHT_JOBS: (keyof Jobs)[] = ["equity", "board"];

/** A worker keeps the build of the library that its first job needs. */
export class Runner {
  #worker: Worker | undefined;
  #lastId = 0;
  #sent = Promise.resolve();
  readonly #running = new Map<number, (reply: Omit<Reply, "id">) => void>();

  run<Name extends keyof Jobs>(
    name: Name,
    input: Input<Name>,
    listeners: Partial<Listeners<PartialOf<Name>>> = {},
  ): Promise<Output<Name>> {
    const id = ++this.#lastId;
    const worker = (this.#worker ??= this.#start());
    this.#sent = moduleOf(LIGHT_JOBS.includes(name) ? "light" : "full").then(
      (module) => worker.postMessage({ id, name, input, module } satisfies Request),
      (error: unknown) => this.#running.get(id)?.({ error: failureOf(error) }),
    );
    return new Promise((resolve, reject) => {
      this.#running.set(id, ({ done, partial, result, error }) => {
        if (done !== undefined) listeners.onProgress?.(done);
        else if (partial) listeners.onPartial?.(partial as PartialOf<Name>);
        else {
          this.#running.delete(id);
          if (result) resolve(result.value as Output<Name>);
          else reject(Object.assign(new Error(), error));
        }
      });
    });
  }

  /** Asks the jobs to stop and give what they have. Only a solve listens. */
  stop(): void {
    void this.#sent.then(() => this.#worker?.postMessage("stop" satisfies Request));
  }

  /** Ends the worker if it is busy. */
  cancel(): void {
    if (this.#running.size > 0) this.end();
  }

  /** Ends the worker. Its jobs never settle, and the next job starts a new one. */
  end(): void {
    this.#running.clear();
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#running.get(data.id)?.(data);
    worker.onerror = () => {
      this.#running.forEach((reply) =>
        reply({ error: { message: "the worker cannot start: reload the page" } }),
      );
      this.end();
    };
    return worker;
  }
}

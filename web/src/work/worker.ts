/** The worker: runs one job of `JOBS` for each request, and posts what becomes of it. */

import { init } from "riverrank";

import { failureOf } from "../errors";
import * as hands from "./hands";
import type { Context, Reply, Request } from "./protocol";
import * as practice from "./practice";
import * as preflop from "./preflop";
import * as ranges from "./ranges";
import * as solver from "./solver";

const JOBS = { ...hands, ...practice, ...preflop, ...ranges, ...solver };
export type Jobs = typeof JOBS;

let stopper = new AbortController();

onmessage = async ({ data }: MessageEvent<Request>) => {
  if (data === "stop") {
    stopper.abort();
    stopper = new AbortController();
    return;
  }
  const post = (reply: Omit<Reply, "id">) => postMessage({ id: data.id, ...reply });
  const context: Context = {
    signal: stopper.signal,
    onProgress: (done) => post({ done }),
    onPartial: (partial) => post({ partial }),
  };
  try {
    await init(data.module);
    const job = JOBS[data.name as keyof Jobs] as (input: unknown, context: Context) => unknown;
    post({ result: { value: await job(data.input, context) } });
  } catch (error) {
    post({ error: failureOf(error) });
  }
};

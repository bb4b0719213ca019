/** The review of the user's hands, which all the cores share, and which is kept on this device. */

import { del, get, set } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";

import type { ReviewInput } from "./hands";
import { REVIEW, type Review } from "./stored";
import { CORES, useWorkers } from "./use-workers";

/** A browser that stores nothing has already been reported, with the files. */
const ignore = () => undefined;

export function useReview({ files, options }: ReviewInput) {
  const key = JSON.stringify([files.map((it) => [it.name, it.file.size, it.encoding]), options]);
  const [latest, setLatest] = useState<Review>();
  const { running, failure, start, clearFailure } = useWorkers();
  useEffect(() => void get<Review>(REVIEW).then(setLatest, ignore), []);
  useEffect(clearFailure, [key]);

  function run() {
    const verdicts: string[] = [];
    void start<number>(() => ({
      tasks: [...Array(CORES).keys()],
      workers: CORES,
      run: (part, runner, onProgress) =>
        runner.run(
          "verdicts",
          { files, options: { ...options, part: [part, CORES] } },
          { onProgress, onPartial: (it) => verdicts.push(it) },
        ),
      finish: async (runner, stopped) => {
        const review = {
          ...(await runner.run("review", { files, options: { ...options, verdicts } })),
          key,
          stopped,
        };
        setLatest(review);
        await set(REVIEW, review).catch(ignore);
      },
    }));
  }
  function clear() {
    setLatest(undefined);
    del(REVIEW).catch(ignore);
  }
  return { review: latest?.key === key ? latest : undefined, running, failure, run, clear };
}

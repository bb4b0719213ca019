/** The review of the user's hands, which all the cores share, and which is kept on this device. */

import { get, update } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";

import type { ReviewInput } from "./hands";
import { REVIEWS, type Review } from "./stored";
import { CORES, useWorkers } from "./use-workers";

/** A browser that stores nothing has already been reported, with the files. */
const ignore = () => undefined;

export function useReview({ files, options }: ReviewInput, fields: Review["fields"]) {
  const key = JSON.stringify([
    files.map((it) => [it.name, it.file.size, it.encoding]),
    Object.entries(options).sort(),
  ]);
  const [reviews, setReviews] = useState<Review[]>([]);
  const { running, failure, start, clearFailure } = useWorkers();
  useEffect(() => void get<Review[]>(REVIEWS).then((all = []) => setReviews(all), ignore), []);
  useEffect(clearFailure, [key]);

  async function change(edit: (old: Review[]) => Review[]) {
    setReviews(edit);
    await update<Review[]>(REVIEWS, (old = []) => edit(old)).catch(ignore);
    dispatchEvent(new Event(REVIEWS));
  }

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
        const report = await runner.run("review", { files, options: { ...options, verdicts } });
        const [id, names] = [String(Date.now()), files.map((it) => it.name)];
        const review = { ...report, id, key, stopped, fields, files: names };
        await change((old) => [...old.filter((it) => it.key !== key), review]);
      },
    }));
  }
  /** Forgets the reviews that a file is in, or all of them. */
  const forget = (file?: string) =>
    void change((old) => old.filter((it) => file && !it.files.includes(file)));
  return { review: reviews.find((it) => it.key === key), running, failure, run, forget };
}

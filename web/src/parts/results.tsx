/** What the tools' results are made of. */

import type { ComponentChildren } from "preact";

import type { Job } from "../work/use-job";
import { Messages } from "./field";

/** A job's progress, any error that is about no one field, and its result, dimmed if it is stale. */
export function Results(props: { job: Job; error?: string; children: ComponentChildren }) {
  const { state, done, isStale, error, cancel, restart } = props.job;
  return (
    <section class="results" aria-label="Results" aria-busy={state === "running"}>
      <div class="progress">
        {state !== "finished" && (
          <div class={state}>
            {state === "running" ? (
              <progress value={done} aria-label="Progress" />
            ) : (
              <span>Cancelled.</span>
            )}
            <button type="button" onClick={state === "running" ? cancel : restart}>
              {state === "running" ? "Cancel" : "Start again"}
            </button>
          </div>
        )}
        {state === "finished" && error && !props.error && (
          <div>
            <span>Fix the marked field: {shorten(error.message)}</span>
          </div>
        )}
      </div>
      <Messages error={props.error} />
      <div class={`stack ${isStale ? "stale" : ""}`}>{props.children}</div>
    </section>
  );
}

const shorten = (text: string) => (text.length > 90 ? `${text.slice(0, 90)}…` : text);

export function Panel(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="panel">
      <div class="heading">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </section>
  );
}

interface DataTableProps {
  label: string;
  head: ComponentChildren[];
  rows: ComponentChildren[][];
  /** How many columns are of words, before those of figures. */
  words?: number;
  isTall?: boolean;
  /** With this, the columns' titles are buttons. */
  sort?: { column: number; isRising: boolean; by: (column: number) => void };
}

/** On a phone, a table with more columns than this shows each row as a card, so that none is out of sight. */
const MOST_NARROW_COLUMNS = 5;

export function DataTable({ label, head, rows, words = 1, isTall, sort }: DataTableProps) {
  const align = (column: number) => (column < words ? undefined : "figure");
  const order = (column: number) =>
    sort?.column === column ? (sort.isRising ? "ascending" : "descending") : undefined;
  const kind = `${head.length > MOST_NARROW_COLUMNS ? "many" : ""} ${sort ? "sortable" : ""}`;
  return (
    <div class={`scroll ${isTall ? "tall" : ""}`}>
      <table aria-label={label} class={kind}>
        <thead>
          <tr>
            {head.map((title, column) => (
              <th class={align(column)} aria-sort={order(column)}>
                {sort && title ? (
                  <button type="button" class="quiet" onClick={() => sort.by(column)}>
                    {title}
                  </button>
                ) : (
                  title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td
                  class={align(column)}
                  data-title={typeof head[column] === "string" ? head[column] : ""}
                >
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The progress of long work that the user has started, and the button that stops it. */
export const Running = ({ done, stop }: { done?: number; stop: () => void }) => (
  <div class="running-bar">
    <progress value={done} aria-label="Progress" />
    <button type="button" onClick={({ detail: clicks }) => clicks < 2 && stop()}>
      Stop
    </button>
  </div>
);

/** Links that hand a spot to other tools. */
export const Links = ({ children }: { children: ComponentChildren }) => (
  <nav class="links" aria-label="Open in another tool">
    {children}
  </nav>
);

export const Bar = ({ share }: { share: number }) => (
  <span class="bar" style={{ "--fill": `${100 * share}%` }} />
);

export type Figure = [name: string, value: string, detail?: string];

/** Figures, each under its name. */
export function Figures({ figures }: { figures: Figure[] }) {
  return (
    <dl class="figures">
      {figures.map(([name, value, detail]) => (
        <div>
          <dt>{name}</dt>
          <dd>
            {value} {detail && <small>{detail}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Range text that wraps only between its terms. */
export const RangeText = ({ text }: { text: string }) => (
  <code>{text.split(/(?<=,)/).flatMap((term) => [term, <wbr />])}</code>
);

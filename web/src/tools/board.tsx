/** How a range hits a board: its made hands and draws. */

import { useEffect, useState } from "preact/hooks";
import type { RangeGroup } from "riverrank";

import { placeError } from "../errors";
import { count, percent } from "../format";
import type { Forms } from "../forms";
import { CardsField } from "../parts/cards";
import { Messages } from "../parts/field";
import { GameField, gameOf } from "../parts/game";
import { HandGrid, weighted } from "../parts/hand-grid";
import { RangeEditor } from "../parts/range-editor";
import { Bar, DataTable, Links, Panel, Results } from "../parts/results";
import { linkTo, type ToolProps } from "../url";
import { useJob } from "../work/use-job";

export default function BoardTool({ form, edit }: ToolProps<Forms["board"]>) {
  const { range, board, dead } = form;
  const game = gameOf(form);
  const [history, setHistory] = useState<{ range: string; classes: string; kept?: string }[]>([]);
  const job = useJob("board", {
    range,
    options: { game, board, dead },
    keep: form.classes,
  });
  const errors = placeError(job.error, ["game", "board", "dead", "range"]);
  const table = { game, fields: [board, dead] };
  const classes = form.classes.split(",").filter(Boolean);
  const { all, chosen, fills, kept } = job.value ?? {};

  const toggle = (name: string) =>
    edit({
      classes: (classes.includes(name)
        ? classes.filter((it) => it !== name)
        : [...classes, name]
      ).join(),
    });
  const present = classes.filter((name) => all?.made?.[name] ?? all?.draws?.[name]);
  // A tick with no row cannot be seen or taken off, and would come back with the next card.
  const hasUnseenTick = !job.isStale && all?.made !== undefined && present.length < classes.length;
  useEffect(() => {
    if (hasUnseenTick) edit({ classes: present.join() });
  }, [hasUnseenTick]);
  const canKeep = !job.isStale && present.length > 0;
  const keep = () => {
    if (!canKeep) return;
    setHistory([...history, { range, classes: form.classes, kept }]);
    edit({ range: kept, classes: "" });
  };
  // Once the range has been edited, undoing would lose the edit.
  const last = history.at(-1)?.kept === range ? history.at(-1) : undefined;
  const undo = () => {
    if (!last) return;
    edit({ range: last.range, classes: last.classes });
    setHistory(history.slice(0, -1));
  };
  const groups = (title: string, byName: Record<string, RangeGroup> = {}) =>
    Object.keys(byName).length > 0 && (
      <DataTable
        label={title}
        head={[title, "", "Combos", "Share"]}
        words={2}
        rows={Object.entries(byName).map(([name, group]) => [
          <label class="check">
            <input type="checkbox" checked={classes.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>,
          <Bar share={group.share} />,
          count(group.weighted_combos),
          percent(group.share),
        ])}
      />
    );

  return (
    <>
      <section class="panel inputs" aria-label="The spot">
        <GameField
          games="with ranges"
          value={game}
          onChange={(it) => edit({ game: it })}
          error={errors.game}
        />
        <div class="row">
          <CardsField
            label="Board"
            most={5}
            table={table}
            value={board}
            onChange={(it) => edit({ board: it })}
            error={errors.board}
          />
          <CardsField
            label="Dead cards"
            table={table}
            value={dead}
            onChange={(it) => edit({ dead: it })}
            error={errors.dead}
            placeholder="None"
          />
        </div>
        <RangeEditor
          table={table}
          fields={[
            {
              label: "Range",
              value: range,
              onChange: (it) => edit({ range: it }),
              error: errors.range,
            },
          ]}
        />
      </section>
      <Results job={job} error={errors.other}>
        <Panel title="Made hands and draws">
          {all && !all.made && <Messages notes={["Give a flop, a turn or a river to see them."]} />}
          <div class="beside even">
            <div class="stack classes">
              {groups("Made hand", all?.made)}
              {groups("Draw", all?.draws)}
            </div>
            <div class="stack">
              {fills && (
                <HandGrid label="The chosen classes" cell={(hand) => weighted(hand, fills[hand])} />
              )}
              {all && chosen && (
                <p>
                  {classes.length > 0 && all.made
                    ? `${count(chosen.weighted_combos)} of ${count(all.weighted_combos)} live combos: ${present.join(", ")}.`
                    : `${count(all.weighted_combos)} live combos. Tick the classes to keep.`}
                </p>
              )}
              <div class="buttons">
                <button type="button" class="primary" aria-disabled={!canKeep} onClick={keep}>
                  Keep only these
                </button>
                <button
                  type="button"
                  disabled={classes.length === 0}
                  onClick={() => edit({ classes: "" })}
                >
                  Untick all
                </button>
                <button type="button" aria-disabled={!last} onClick={undo}>
                  Undo keep
                </button>
              </div>
            </div>
          </div>
        </Panel>
        <Links>
          <a href={linkTo("equity", { game, player: [kept ?? range, "random"], board, dead })}>
            Equity of the chosen hands
          </a>
        </Links>
      </Results>
    </>
  );
}

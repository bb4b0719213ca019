/** Equity: the players and the known cards. */

import { useRef } from "preact/hooks";

import { placeError } from "../errors";
import { finePercent, toNumber, unlessEmpty } from "../format";
import { CardsField } from "../parts/cards";
import { Select } from "../parts/field";
import { GameField, gameOf, isOmaha } from "../parts/game";
import { RangeEditor } from "../parts/range-editor";
import { Results } from "../parts/results";
import type { ToolProps } from "../url";
import { useJob } from "../work/use-job";
import { EquityResults } from "./equity-results";

export const EQUITY_EXAMPLE = {
  game: "holdem",
  holeCards: "",
  player: ["22+, A2s+, K9s+, Q9s+, JTs-65s, ATo+, KJo+", "TT+, AQs+, AKo"],
  board: "Kh7h2c",
  dead: "",
  /** The number of the player whose details are shown, if not the first. */
  details: "",
};

const [FEWEST_PLAYERS, MOST_PLAYERS] = [2, 10];
const HOLE_CARDS = { "": "As the first whole hand, or 4", 4: "4", 5: "5", 6: "6" };

export function EquityTool({ form, edit }: ToolProps<typeof EQUITY_EXAMPLE>) {
  const { board, dead } = form;
  const game = gameOf(form);
  const length = Math.max(FEWEST_PLAYERS, form.player.length);
  const players = Array.from({ length }, (_, index) => form.player[index] ?? "");
  const focus = Math.max(
    0,
    players.findIndex((_, index) => String(index + 1) === form.details),
  );
  const addButton = useRef<HTMLButtonElement>(null);

  const holeCards = isOmaha(game) ? unlessEmpty(form.holeCards, toNumber) : undefined;
  const options = { game, board, dead, holeCards };
  const job = useJob("equity", { players, options, focus, hasGrid: !isOmaha(game) });
  const playerFields = players.map((_, index) => `players[${index}]`);
  const errors = placeError(job.error, ["game", "board", "dead", "holeCards", ...playerFields]);
  const table = { game, fields: [...players, board, dead] };

  const fields = players.map((value, index) => {
    const label = `Player ${index + 1}`;
    const result = job.value?.report.players[index];
    const remove = () => {
      edit({ player: players.toSpliced(index, 1), details: "" });
      addButton.current?.focus();
    };
    return {
      label,
      value,
      onChange: (text: string) => edit({ player: players.with(index, text) }),
      error: errors[`players[${index}]`],
      ...(isOmaha(game) && { notes: job.value?.notes?.[index] }),
      aside: result && (
        <b class={job.isStale ? "stale" : undefined}>{finePercent(result.equity)}</b>
      ),
      children: players.length > FEWEST_PLAYERS && (
        <button type="button" aria-label={`Remove player ${index + 1}`} onClick={remove}>
          ✕
        </button>
      ),
    };
  });

  return (
    <>
      <section class="panel inputs" aria-label="The spot">
        <div class="row">
          <GameField
            withOmaha
            value={game}
            onChange={(it) => edit({ game: it })}
            error={errors.game}
          />
          {isOmaha(game) && (
            <Select
              label="Cards in a hand"
              choices={HOLE_CARDS}
              value={form.holeCards}
              onChange={(it) => edit({ holeCards: it })}
              error={errors.holeCards}
            />
          )}
        </div>
        <div class="row">
          <CardsField
            label="Board"
            most={5}
            table={table}
            value={board}
            onChange={(it) => edit({ board: it })}
            error={errors.board}
            placeholder="None"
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
        <RangeEditor fields={fields} table={table} holeCards={holeCards}>
          <button
            type="button"
            class="quiet"
            ref={addButton}
            aria-disabled={players.length >= MOST_PLAYERS}
            onClick={() =>
              players.length < MOST_PLAYERS && edit({ player: [...players, "random"] })
            }
          >
            + Add a player
          </button>
        </RangeEditor>
      </section>
      <Results job={job} error={errors.other}>
        {job.value && (
          <EquityResults
            result={job.value}
            focus={focus}
            onFocus={(index) => edit({ details: String(index + 1) })}
          />
        )}
      </Results>
    </>
  );
}

/** Equity: the players and the known cards. */

import { useRef, useState } from "preact/hooks";

import { type Failure, placeError } from "../errors";
import { finePercent, percent, toNumber, unlessEmpty } from "../format";
import { EXAMPLES, type Forms } from "../forms";
import { CardsField, exactCards } from "../parts/cards";
import { Select } from "../parts/field";
import { BOARDLESS_GAMES, GameField, gameOf, hasBoard, hasGrid, isOmaha } from "../parts/game";
import { RangeEditor } from "../parts/range-editor";
import { Links, Results } from "../parts/results";
import { linkTo, type ToolProps } from "../url";
import { useJob } from "../work/use-job";
import { EquityResults } from "./equity-results";

const [FEWEST_PLAYERS, MOST_PLAYERS] = [2, 10];
const OMAHA_EXAMPLE = ["AA$ds", "JT98-8765"];
const SHORT_DECK_EXAMPLE = ["99+, AT+, KQ, JTs", "QQ+, AK"];
const HOLE_CARDS = { "": "As the first whole hand, or 4", 4: "4", 5: "5", 6: "6" };

/** A card that is in two fields is the fault of the one that was `edited` last. */
function blamed(
  failure: Failure | undefined,
  texts: Record<string, string>,
  edited: string,
): Failure | undefined {
  const others = Object.entries(texts).flatMap(([field, text]) =>
    field === edited ? [] : exactCards(text),
  );
  const repeated = exactCards(texts[edited] ?? "").find((card) => others.includes(card));
  return failure && repeated
    ? { ...failure, field: edited, message: `${repeated} appears twice` }
    : failure;
}

/** An example that the user has not touched gives way to the new game's. */
function playersFor(game: string, old: string, players: string[]): string[] {
  const exampleOf = (it: string) =>
    BOARDLESS_GAMES[it]?.example ??
    (isOmaha(it) ? OMAHA_EXAMPLE : it === "holdem" ? EXAMPLES.equity.player : SHORT_DECK_EXAMPLE);
  return exampleOf(old).join("|") === players.join("|") ? exampleOf(game) : players;
}

export default function EquityTool({ form, edit: change }: ToolProps<Forms["equity"]>) {
  const [game, { dead }] = [gameOf(form), form];
  const board = hasBoard(game) ? form.board : "";
  const [removed, setRemoved] = useState<string[]>();
  const [edited, setEdited] = useState("");
  function edit(changes: Partial<Forms["equity"]>, field = "") {
    setRemoved(undefined);
    setEdited(field);
    change(changes);
  }
  const length = Math.max(FEWEST_PLAYERS, form.player.length);
  const players = Array.from({ length }, (_, index) => form.player[index] ?? "");
  const focus = Math.max(
    0,
    players.findIndex((_, index) => String(index + 1) === form.details),
  );
  const addButton = useRef<HTMLButtonElement>(null);

  const holeCards = isOmaha(game) ? unlessEmpty(form.holeCards, toNumber) : undefined;
  const options = { game, board, dead, holeCards };
  const job = useJob("equity", { players, options, focus, hasGrid: hasGrid(game) });
  const playerFields = players.map((_, index) => `players[${index}]`);
  const texts = Object.fromEntries([
    ["board", board],
    ["dead", dead],
    ...playerFields.map((it, at) => [it, players[at]]),
  ]) as Record<string, string>;
  const errors = placeError(blamed(job.error, texts, edited), [
    "game",
    "board",
    "dead",
    "holeCards",
    ...playerFields,
  ]);
  const table = { game, fields: [...players, board, dead] };

  const fields = players.map((value, index) => {
    const label = `Player ${index + 1}`;
    const result = job.value?.report.players[index];
    const remove = ({ detail: clicks }: MouseEvent) => {
      // The second half of a double click would land on the next player's button.
      if (clicks > 1) return;
      edit({ player: players.toSpliced(index, 1), details: "" });
      setRemoved(players);
      addButton.current?.focus();
    };
    return {
      label,
      value,
      onChange: (text: string) => edit({ player: players.with(index, text) }, `players[${index}]`),
      error: errors[`players[${index}]`],
      ...(isOmaha(game) && { notes: job.value?.notes?.[index] }),
      aside: result && (
        <b class={job.isStale ? "stale" : undefined}>
          {result.std_error
            ? `≈ ${(job.value?.isRough ? percent : finePercent)(result.equity)}`
            : finePercent(result.equity)}
        </b>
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
            games="all"
            value={game}
            onChange={(it) =>
              edit({
                game: it,
                player: playersFor(it, game, players),
                ...(it.startsWith("short") &&
                  form.board === EXAMPLES.equity.board && { board: "Kh7h6c" }),
              })
            }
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
          {hasBoard(game) && (
            <CardsField
              label="Board"
              most={5}
              table={table}
              value={board}
              onChange={(it) => edit({ board: it }, "board")}
              error={errors.board}
              placeholder="None"
            />
          )}
          <CardsField
            label="Dead cards"
            table={table}
            value={dead}
            onChange={(it) => edit({ dead: it }, "dead")}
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
          {removed && (
            <button type="button" class="quiet" onClick={() => edit({ player: removed })}>
              Bring back the player
            </button>
          )}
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
        {board && (
          <Links>
            <a href={linkTo("board", { game, range: players[focus], board, dead })}>
              Player {focus + 1}'s range on this board
            </a>
            {hasGrid(game) && players.length === 2 && (
              <a
                href={linkTo("solver", {
                  ...EXAMPLES.solver,
                  game,
                  oop: players[0],
                  ip: players[1],
                  board,
                })}
              >
                Solve this spot
              </a>
            )}
          </Links>
        )}
      </Results>
    </>
  );
}

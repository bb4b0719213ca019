/** Fields of range text, and one grid that paints whichever is chosen. */

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { CardsField, type Table } from "./cards";
import { type FieldProps, Select } from "./field";
import { BOARDLESS_GAMES, hasGrid, isOmaha } from "./game";
import { Painter, readRange } from "./painter";

export interface RangeField extends FieldProps {
  /** What to call it where there is little room. */
  shortLabel?: string;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}

interface RangeEditorProps {
  fields: RangeField[];
  table: Table;
  holeCards?: number;
  /** Goes between the fields and the grid. */
  children?: ComponentChildren;
}

export function RangeEditor({ fields, table, holeCards, children }: RangeEditorProps) {
  const { game } = table;
  const [chosen, setChosen] = useState(0);
  const active = Math.min(chosen, fields.length - 1);
  const field = fields[active];
  const hasChoice = fields.length > 1 && hasGrid(game);
  const texts = fields.map(({ value }) => value);
  const ranges = useMemo(
    () => texts.map((text) => readRange(text, game)),
    [game, JSON.stringify(texts)],
  );

  const earlierCount = useRef(fields.length);
  useEffect(() => {
    if (fields.length > earlierCount.current) setChosen(fields.length - 1);
    earlierCount.current = fields.length;
  }, [fields.length]);

  const [replaced] = useState(() => new Map<string, string>());

  const choice = hasChoice && (
    <Select
      label="Paint"
      choices={Object.fromEntries(fields.map((it, index) => [index, it.shortLabel ?? it.label]))}
      value={String(active)}
      onChange={(index) => setChosen(Number(index))}
    />
  );
  return (
    <>
      <div class="stack ranges">
        {fields.map((each, index) => (
          <div
            class={hasChoice && index === active ? "active" : undefined}
            onClick={() => setChosen(index)}
            onInput={() => setChosen(index)}
          >
            <CardsField
              notes={ranges[index]?.notes}
              {...each}
              table={table}
              most={isOmaha(game) ? (holeCards ?? 6) : (BOARDLESS_GAMES[game]?.cards ?? 2)}
              replaced={replaced}
              isMultiline
              placeholder={
                isOmaha(game)
                  ? "AsKsQdJd, AA$ds or 15%"
                  : hasGrid(game)
                    ? "AhKh, QQ+,AKs or 15%"
                    : "The cards so far, or random"
              }
            />
          </div>
        ))}
        {children}
      </div>
      {field && hasGrid(game) && (
        <Painter field={field} range={ranges[active]} game={game} choice={choice} />
      )}
    </>
  );
}

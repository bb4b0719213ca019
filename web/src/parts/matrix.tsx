/** A grid of cells that is one stop for the Tab key, and is crossed with the arrow keys. */

import type { ComponentChildren, CSSProperties } from "preact";
import { useRef, useState } from "preact/hooks";

export interface Cell {
  name: string;
  /** All that the cell shows, in words. */
  description: string;
  content?: ComponentChildren;
  class?: string;
  style?: CSSProperties;
  isSelected?: boolean;
  isDisabled?: boolean;
}

export interface MatrixProps {
  label: string;
  class?: string;
  /** Row by row. */
  cells: Cell[];
  /** A click, a tap, Enter or Space. */
  onPick?: (name: string) => void;
  /** The pointer or the focus has come to a cell. */
  onVisit?: (name: string) => void;
  /** The cells that start a stroke, that a drag adds to it, or that Shift and a key cross. */
  onPaint?: (names: string[], part: "start" | "drag" | "keys") => void;
}

/** In cells, from the top left corner. */
type Point = [column: number, row: number];

const COLUMNS = 13;
const ARROWS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-COLUMNS, 0],
  End: [COLUMNS, 0],
};

const clamp = (value: number, count: number) => Math.max(0, Math.min(count - 1, value));

export function Matrix({ label, cells, onPick, onVisit, onPaint, ...rest }: MatrixProps) {
  const rows = cells.length / COLUMNS;
  const [focused, setFocused] = useState(0);
  const element = useRef<HTMLDivElement>(null);
  const stroke = useRef<{ last: Point; hasStarted: boolean } | undefined>(undefined);

  const indexAt = (column: number, row: number) =>
    clamp(Math.floor(row), rows) * COLUMNS + clamp(Math.floor(column), COLUMNS);
  const namesOf = (indices: number[]) =>
    indices.flatMap((index) => (cells[index] && !cells[index].isDisabled ? cells[index].name : []));

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (arrow) {
      const next = indexAt((focused % COLUMNS) + arrow[0], focused / COLUMNS + arrow[1]);
      element.current?.querySelectorAll<HTMLElement>("[role=gridcell]")[next]?.focus();
      const [first, last] = [Math.min(focused, next), Math.max(focused, next)];
      const crossed = arrow[1]
        ? [first, last]
        : Array.from({ length: last - first + 1 }, (_, at) => first + at);
      if (event.shiftKey) onPaint?.(namesOf(crossed), "keys");
    } else if (event.key === " " || event.key === "Enter") {
      onPaint?.(namesOf([focused]), "start");
      namesOf([focused]).forEach((name) => onPick?.(name));
    } else return;
    event.preventDefault();
  }

  function pointOf(event: PointerEvent): Point {
    const box = element.current?.getBoundingClientRect() ?? new DOMRect();
    return [
      ((event.clientX - box.left) / box.width) * COLUMNS,
      ((event.clientY - box.top) / box.height) * rows,
    ];
  }

  function onPointerDown(event: PointerEvent) {
    if (!onPaint || event.button !== 0) return;
    element.current?.setPointerCapture(event.pointerId);
    stroke.current = { last: pointOf(event), hasStarted: false };
    if (event.pointerType !== "touch") extendStroke(event);
  }

  /** A finger may mean to scroll, so it paints only once it has moved sideways or been lifted. */
  function extendStroke(event: PointerEvent) {
    if (!stroke.current) return;
    const { last, hasStarted } = stroke.current;
    const [x, y] = pointOf(event);
    const [right, down] = [x - last[0], y - last[1]];
    if (!hasStarted && event.type === "pointermove" && Math.abs(right) < 0.5) return;
    stroke.current = { last: [x, y], hasStarted: true };
    // A quick drag jumps several cells between events, so the line between them is painted too.
    const steps = 1 + Math.ceil(2 * Math.hypot(right, down));
    const line = Array.from({ length: steps + 1 }, (_, step): Point => [
      last[0] + (right * step) / steps,
      last[1] + (down * step) / steps,
    ]).filter(([column, row]) => column >= 0 && column < COLUMNS && row >= 0 && row < rows);
    onPaint?.(namesOf(line.map((point) => indexAt(...point))), hasStarted ? "drag" : "start");
  }

  const cellView = (cell: Cell, index: number) => (
    <div
      role="gridcell"
      class={cell.class}
      style={cell.style}
      tabIndex={index === focused ? 0 : -1}
      aria-label={cell.description}
      aria-selected={cell.isSelected}
      aria-disabled={cell.isDisabled}
      onFocus={() => {
        setFocused(index);
        onVisit?.(cell.name);
      }}
      onPointerEnter={() => onVisit?.(cell.name)}
      onClick={() => cell.isDisabled || onPick?.(cell.name)}
    >
      {cell.content ?? <span>{cell.name}</span>}
    </div>
  );
  return (
    <div
      ref={element}
      role="grid"
      aria-label={label}
      class={`matrix ${rest.class ?? ""} ${onPaint ? "paintable" : ""}`}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerMove={extendStroke}
      onPointerUp={extendStroke}
      onLostPointerCapture={() => (stroke.current = undefined)}
    >
      {Array.from({ length: rows }, (_, row) => (
        <div role="row">
          {cells
            .slice(row * COLUMNS, (row + 1) * COLUMNS)
            .map((cell, column) => cellView(cell, row * COLUMNS + column))}
        </div>
      ))}
    </div>
  );
}

/** A cache of one value, which is made again whenever its key changes. */
export function latest<Value>(): (key: unknown, make: () => Value) => Value {
  let kept: { key: string; value: Value } | undefined;
  return (key, make) => {
    if (kept?.key === JSON.stringify(key)) return kept.value;
    // The old value may be most of the memory.
    kept = undefined;
    kept = { key: JSON.stringify(key), value: make() };
    return kept.value;
  };
}

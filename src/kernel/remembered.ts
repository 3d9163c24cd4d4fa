/** What a map holds for a key. It is made and stored when it is first asked for. */
export function remembered<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: NoInfer<Value>): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

/** The same for a function of a small whole number, such as a point of a grid. */
export function lazily<Value>(compute: (point: number) => Value): (point: number) => Value {
  const known: Value[] = [];
  return (point) => {
    known[point] ??= compute(point);
    return known[point];
  };
}

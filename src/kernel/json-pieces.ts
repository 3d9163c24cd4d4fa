import { batchesOf, isRows } from "./rows.js";

/** The text of `JSON.stringify(result)` in pieces, since its lists may make it longer than a string can be. */
export function* jsonPieces(result: unknown): Generator<string> {
  if (typeof result !== "object" || result === null || Array.isArray(result) || "toJSON" in result) {
    yield JSON.stringify(result);
    return;
  }
  yield "{";
  let comma = "";
  for (const [name, field] of Object.entries(result)) {
    const opening = isRows(field) ? "[" : JSON.stringify(field);
    if (opening === undefined) continue;
    yield `${comma}${JSON.stringify(name)}:${opening}`;
    comma = ",";
    if (!isRows(field)) continue;
    let between = "";
    for (const batch of batchesOf(field)) {
      yield between + JSON.stringify(batch).slice(1, -1);
      between = ",";
    }
    yield "]";
  }
  yield "}";
}

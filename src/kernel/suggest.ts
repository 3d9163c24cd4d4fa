/** The end of a message about an unknown word, naming the nearest known one. Empty if none is near enough to be meant. */
export function suggest(word: string, known: readonly string[]): string {
  const [nearest] = known.toSorted((a, b) => editDistance(word, a) - editDistance(word, b));
  const isNear = nearest !== undefined && editDistance(word, nearest) <= 0.6 * Math.max(word.length, nearest.length);
  return isNear ? `; the nearest known is "${nearest}"` : "";
}

function editDistance(first: string, second: string): number {
  let row = Array.from({ length: second.length + 1 }, (_, k) => k);
  for (const letter of first.toLowerCase()) {
    const next = [row[0] + 1];
    for (let k = 0; k < second.length; k++) {
      next.push(Math.min(next[k] + 1, row[k + 1] + 1, row[k] + (letter === second[k].toLowerCase() ? 0 : 1)));
    }
    row = next;
  }
  return row[second.length];
}

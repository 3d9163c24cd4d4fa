/** The end of a message about an unknown word, naming the nearest known one. */
export function suggest(word: string, known: readonly string[]): string {
  const [nearest] = known.toSorted((a, b) => editDistance(word, a) - editDistance(word, b));
  return nearest === undefined ? "" : `; the nearest known is "${nearest}"`;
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

/** How many 32-bit words a set of `members` takes. */
export function wordsFor(members: number): number {
  return (members + 31) >> 5;
}

/** The position of the lowest set bit. Walk a word with `for (let rest = word; rest !== 0; rest &= rest - 1)`. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function countBits(word: number): number {
  let x = (word - ((word >>> 1) & 0x55555555)) | 0;
  x = (x & 0x33333333) + ((x >>> 2) & 0x33333333);
  return Math.imul((x + (x >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function members(set: Int32Array): number[] {
  const found: number[] = [];
  for (let word = 0; word < set.length; word++) {
    for (let rest = set[word]; rest !== 0; rest &= rest - 1) found.push((word << 5) + lowestBit(rest));
  }
  return found;
}

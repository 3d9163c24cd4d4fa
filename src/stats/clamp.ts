/** `value`, kept from `least` to `most`. Where the two conflict, `most` wins. */
export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

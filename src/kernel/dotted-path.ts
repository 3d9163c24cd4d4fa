/** Whether a path such as `tasks.count` is `outer` itself, or a key inside it. */
export function isAtOrUnder(path: string, outer: string): boolean {
  return `${path}.`.startsWith(`${outer}.`);
}

/** Whether to set one of the two paths changes the other. */
export function overlap(one: string, other: string): boolean {
  return isAtOrUnder(one, other) || isAtOrUnder(other, one);
}

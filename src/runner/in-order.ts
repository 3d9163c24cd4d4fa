/** Starts up to `aheadOf` items at a time, and yields their results in the items' order. */
export async function* inOrder<Item, Result>(
  items: Iterable<Item>,
  aheadOf: (item: Item) => number,
  start: (item: Item) => Promise<Result>,
): AsyncGenerator<[Item, Result]> {
  const running: Promise<[Item, Result]>[] = [];
  for (const item of items) {
    const pending = start(item).then((result): [Item, Result] => [item, result]);
    // Only the first failure is reported; later ones must not count as unhandled.
    pending.catch(() => undefined);
    running.push(pending);
    while (running.length >= aheadOf(item)) yield await (running.shift() as Promise<[Item, Result]>);
  }
  // Each result is let go once it is yielded, since it may be large.
  while (running.length > 0) yield await (running.shift() as Promise<[Item, Result]>);
}

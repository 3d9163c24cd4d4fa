export const SMALLEST_SIZE = 2;

/** Every size up to 200, then steps of at most 1% up to `top`, and those of `wanted`; ascending. */
export function sizeGrid(top: number, wanted: readonly number[] = []): number[] {
  const sizes = new Set([top, ...wanted]);
  for (let size = SMALLEST_SIZE; size < top; size += Math.max(1, Math.floor(size / 100))) sizes.add(size);
  return [...sizes].sort((a, b) => a - b);
}

/** Up to ten evenly spaced round sizes, and `top`: the points at which a solved curve is shown. */
export function roundSizes(top: number): number[] {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(top / 10)));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((candidate) => top / candidate <= 10) ?? top;
  const sizes = Array.from({ length: Math.ceil(top / step) - 1 }, (_, index) => (index + 1) * step);
  return [...sizes.filter((size) => size >= SMALLEST_SIZE), top];
}

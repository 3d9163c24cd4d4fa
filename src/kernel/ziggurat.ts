import { streamBits, unitInterval } from "./hash.js";

// Marsaglia and Tsang's method. The low 8 bits choose a layer, and the other 24 a signed position in it.
const LAYERS = 256;
const TAIL_START = 3.654152885361009;
const LAYER_AREA = 0.004928673233974658;
const POSITIONS = 2 ** 23;

const edge = new Float64Array(LAYERS + 1);
const height = new Float64Array(LAYERS + 1);
edge[1] = TAIL_START;
height[1] = Math.exp(-0.5 * TAIL_START * TAIL_START);
edge[0] = LAYER_AREA / height[1];
for (let layer = 2; layer < LAYERS; layer++) {
  height[layer] = height[layer - 1] + LAYER_AREA / edge[layer - 1];
  edge[layer] = Math.sqrt(-2 * Math.log(height[layer]));
}
height[LAYERS] = 1;
const width = edge.map((x) => x / POSITIONS);

// Carries the rare result out without boxing it.
const rare = new Float64Array(1);

/** A standard normal from 32 bits. One time in seventy it needs more, which it derives from those and the key. */
export function standardNormal(bits: number, key: number): number {
  const layer = bits & 255;
  const x = ((bits >> 8) + 0.5) * width[layer];
  if (Math.abs(x) < edge[layer + 1]) return x;
  drawRare(bits, key);
  return rare[0];
}

function drawRare(first: number, key: number): void {
  let used = 0;
  for (let bits = first; ; bits = streamBits(first, key, ++used)) {
    const layer = bits & 255;
    const x = ((bits >> 8) + 0.5) * width[layer];
    rare[0] = x;
    if (Math.abs(x) < edge[layer + 1]) return;
    if (layer > 0) {
      const y = height[layer] + unitInterval(streamBits(first, key, ++used)) * (height[layer + 1] - height[layer]);
      if (y < Math.exp(-0.5 * x * x)) return;
      continue;
    }
    for (;;) {
      const excess = -Math.log(unitInterval(streamBits(first, key, ++used))) / TAIL_START;
      rare[0] = Math.sign(x) * (TAIL_START + excess);
      if (-2 * Math.log(unitInterval(streamBits(first, key, ++used))) > excess * excess) return;
    }
  }
}

import type { Key } from "../../kernel/key.js";
import { logistic, logit, normalExpectation } from "../../stats/normal.js";
import { Purpose, TaskDraw } from "../purpose.js";
import { type Noise, RIDGE } from "./noise.js";

/** ε = common + family + own part, in O(agents). One correlation for all is the case `within` = `between`. */
export class FamilyNoise implements Noise {
  private readonly family: Int32Array;
  private readonly sizes: Float64Array;
  private readonly common: Float64Array;
  private readonly shared: Float64Array;
  private readonly totals: Float64Array;
  private readonly betweenShare: number;
  private readonly meanWithin: number;
  private readonly varies: boolean;
  /** `within` on the task last drawn. */
  private current: number;

  constructor(
    families: readonly string[],
    private readonly options: number,
    private readonly within: number,
    between: number,
    private readonly spread: number,
  ) {
    this.betweenShare = within > 0 ? between / within : 1;
    const names = [...new Set(families)];
    // Without a family part, one family will do.
    this.family = Int32Array.from(families, (name) => (this.betweenShare < 1 ? names.indexOf(name) : 0));
    this.sizes = new Float64Array(Math.max(...this.family) + 1);
    for (const family of this.family) this.sizes[family]++;
    this.common = new Float64Array(options);
    this.shared = new Float64Array(this.sizes.length * options);
    this.totals = new Float64Array(this.sizes.length);
    this.current = within;
    this.varies = spread > 0 && within > 0 && within < 1;
    this.meanWithin = this.varies ? normalExpectation((z) => this.withinAt(z), 0.05) : within;
  }

  draw(item: Key, response: Key, out: Float64Array): void {
    const { family, options, common, shared, betweenShare } = this;
    if (this.varies) this.current = this.withinAt(item.normal(Purpose.task, 0, TaskDraw.correlation));
    const within = this.current;
    const commonScale = Math.sqrt(within * betweenShare);
    const familyScale = Math.sqrt(within * (1 - betweenShare));
    const ownScale = Math.sqrt(1 - within);
    const families = this.sizes.length;

    if (commonScale > 0) item.fillNormals(Purpose.commonNoise, 1, options, common);
    if (familyScale > 0) item.fillNormals(Purpose.familyNoise, families, options, shared);
    for (let at = 0, group = 0; group < families; group++) {
      for (let option = 0; option < options; option++, at++) {
        shared[at] = commonScale * common[option] + familyScale * shared[at];
      }
    }
    response.fillNormals(Purpose.ownNoise, family.length, options, out);
    for (let at = 0, agent = 0; agent < family.length; agent++) {
      const row = family[agent] * options;
      for (let option = 0; option < options; option++, at++) out[at] = shared[row + option] + ownScale * out[at];
    }
  }

  /** Σ is diagonal plus one block a family plus one block for all, so Sherman–Morrison inverts it in two steps. */
  solve(vector: Float64Array, out: Float64Array): void {
    const { family, sizes, totals } = this;
    const own = 1 - this.current + RIDGE;
    const common = this.current * this.betweenShare;
    const shared = this.current - common;
    totals.fill(0);
    for (let agent = 0; agent < family.length; agent++) totals[family[agent]] += vector[agent];
    let pulled = 0;
    let reach = 0;
    for (let group = 0; group < sizes.length; group++) {
      pulled += totals[group] / (own + shared * sizes[group]);
      reach += sizes[group] / (own + shared * sizes[group]);
    }
    const overall = (common * pulled) / (1 + common * reach);
    for (let agent = 0; agent < family.length; agent++) {
      const size = sizes[family[agent]];
      const mean = totals[family[agent]] / size;
      out[agent] = (vector[agent] - mean) / own + (mean - overall) / (own + shared * size);
    }
  }

  correlation(first: number, second: number): number {
    return this.meanWithin * (this.family[first] === this.family[second] ? 1 : this.betweenShare);
  }

  private withinAt(z: number): number {
    return logistic(logit(this.within) + this.spread * z);
  }
}

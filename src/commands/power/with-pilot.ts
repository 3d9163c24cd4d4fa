import type { CurvePoint, MeanEstimate } from "../../analysis/inference/power/curve.js";
import { meanIn } from "../../analysis/inference/power/pool.js";
import type { RequiredSize } from "../../analysis/inference/power/required-size.js";
import {
  type Doubt,
  MOST_INFLATION,
  neededSize,
  pilotFactor,
  powerBand,
  safeShare,
  sizeAtShare,
  worstOf,
} from "../../analysis/inference/power/safeguard.js";
import type { Test } from "../../analysis/inference/tests/test.js";
import type { Plans } from "../../experiment/plans.js";
import type { Scenario } from "../../scenario/schema.js";
import { NORMAL_95, studentQuantile } from "../../stats/interval.js";
import type { Affordable } from "./budget.js";
import { leadOf, leadSlope } from "./claim.js";
import { settingsOf } from "./experiment.js";
import { contrastOf } from "./moments.js";
import type { Obstacle } from "./obstacles.js";
import type { Outlook } from "./outlook.js";
import type { EffectRow, RequiredRow } from "./rows.js";

/** Beyond this many times the present pilot, the size of a pilot that would do is itself a guess. */
const MOST_FACTOR = 100;

type Effect = MeanEstimate & Pick<EffectRow, "simulationSe" | "pilotEstimate" | "pilotLower" | "pilotUpper">;

/** Adds a pilot's error to what the simulated studies of a cell gave. Without a pilot it changes nothing. */
export class PilotAllowance {
  /** The doubt that intervals allow for. */
  readonly doubt: Doubt | undefined;
  /** The share of the simulated effect that the size is for. */
  readonly share: number;
  /** Set if the pilot leaves an effect that is not declared too much in doubt to size for. */
  readonly obstacle: Obstacle | undefined;
  private readonly target: number;

  /** A size that is `fixed` is the user's own, and gets no safeguard. */
  constructor(
    private readonly outlook: Outlook,
    scenario: Scenario,
    fixed = false,
  ) {
    const { effects = [], experiment } = outlook;
    this.target = settingsOf(scenario).target;
    const doubtsOf = (own: Outlook["effects"] = []): Doubt[] =>
      own.flatMap((effect) => (effect?.doubt.se ? effect.doubt : []));
    this.doubt = worstOf(doubtsOf(effects));
    const open = fixed
      ? undefined
      : worstOf(doubtsOf(effects.filter((_, k) => experiment.hypotheses[k].effect === undefined)));
    const share = open ? safeShare(open, this.target) : 1;
    const tooUnsure = open !== undefined && share ** 2 * MOST_INFLATION < 1;
    this.share = tooUnsure ? 1 : share;
    this.obstacle = tooUnsure
      ? { kind: "pilot", reason: this.advice(open, scenario.calibration?.pilot?.items) }
      : undefined;
  }

  /** The size to plan, with an interval for the simulation's error alone. */
  safe<Size extends RequiredSize>(plain: Size): Size {
    return { ...plain, ...sizeAtShare(plain, this.share) };
  }

  /** The interval of the size that is really needed. */
  needed(plain: RequiredSize): Pick<RequiredSize, "lower" | "upper"> {
    const { lower, upper } = plain;
    return this.doubt ? neededSize(plain, this.doubt, this.target) : { lower, upper };
  }

  /** What the required size rests on, given the first hypothesis's effect. */
  basis(
    plain: RequiredSize,
    { estimate }: MeanEstimate,
    sized: boolean,
  ): Pick<RequiredRow, "basis" | "effect" | "plainSize" | "simulationLower" | "simulationUpper"> {
    const { experiment, effects } = this.outlook;
    const [first] = experiment.hypotheses;
    const safe = estimate - leadSlope(first, estimate) * leadOf(first, estimate) * (1 - this.share);
    return {
      basis: first.effect !== undefined ? "declared" : effects ? "pilot" : "model",
      effect: first.effect ?? (sized ? safe : null),
      ...(effects && { plainSize: plain.size, simulationLower: plain.lower, simulationUpper: plain.upper }),
    };
  }

  /** By hypothesis. A pool's contrast is known exactly, and need not be read from the studies drawn from it. */
  effects(simulated: readonly MeanEstimate[], { registry }: Plans): Effect[] {
    const { experiment, effects } = this.outlook;
    return simulated.map((own, k): Effect => {
      const { test, effect: declared } = experiment.hypotheses[k];
      const exact = experiment.pool && !registry.get<Test>("test", test).scale;
      const estimate = exact ? (declared ?? meanIn(experiment.pool, contrastOf(experiment, k))) : own.estimate;
      const pilot = effects?.[k];
      const simulationSe = exact ? (pilot?.simulationSe ?? 0) : own.se;
      const half = (ofSimulation: number): number =>
        Math.hypot(pilot ? studentQuantile(0.975, pilot.degrees) * pilot.se : 0, ofSimulation);
      const around = (centre: number, reach: number): [number, number] => [centre - reach, centre + reach];
      if (declared !== undefined) {
        const fixed = exact ? { estimate, se: 0, lower: estimate, upper: estimate } : own;
        if (pilot?.estimate === undefined) return fixed;
        const [pilotLower, pilotUpper] = around(pilot.estimate, half(NORMAL_95 * pilot.simulationSe));
        return { ...fixed, simulationSe: fixed.se, pilotEstimate: pilot.estimate, pilotLower, pilotUpper };
      }
      if (!pilot) return own;
      const [lower, upper] = around(estimate, half(exact ? NORMAL_95 * simulationSe : own.upper - own.estimate));
      const se = Math.hypot(pilot.se, simulationSe);
      return {
        estimate,
        se,
        lower,
        upper,
        simulationSe,
        pilotEstimate: estimate,
        pilotLower: lower,
        pilotUpper: upper,
      };
    });
  }

  point(point: CurvePoint): CurvePoint & { simulationSe?: number } {
    if (!this.doubt) return point;
    const { lower, upper } = powerBand(point, point.size, this.doubt, this.leastPower());
    return { ...point, lower, upper, se: Math.max(point.se, (upper - lower) / 2 / NORMAL_95), simulationSe: point.se };
  }

  bought(bought: Affordable | undefined): Affordable | undefined {
    if (!bought || !this.doubt || bought.affordablePower === null) return bought;
    const band = {
      power: bought.affordablePower,
      lower: bought.affordablePowerLower ?? 0,
      upper: bought.affordablePowerUpper ?? 1,
    };
    const { lower, upper } = powerBand(band, bought.affordablePowerAt ?? 0, this.doubt, this.leastPower());
    return {
      ...bought,
      affordablePowerLower: lower,
      affordablePowerUpper: upper,
      ...(this.obstacle && { affordable: null }),
    };
  }

  /** A two-sided test of a difference succeeds at about its α when there is none. Any other claim may be plainly false. */
  private leastPower(): number {
    const { hypotheses, alpha } = this.outlook.experiment;
    const [{ rule, direction }] = hypotheses;
    return hypotheses.length === 1 && rule === "difference" && direction === "either" ? alpha / 2 : 0;
  }

  private advice(doubt: Doubt, items: number | undefined): string {
    const factor = pilotFactor(doubt, this.target);
    const size = items
      ? `about ${Number(Math.ceil(factor * items).toPrecision(2))} items`
      : `about ${factor.toPrecision(2)} times the size`;
    // A pilot that is large enough gives no size only if its error is itself too unsure.
    const larger =
      factor <= 1
        ? "The pilot's error rests on too few refits or clusters: calibrating with more --draws, or more clusters, may also do"
        : factor > MOST_FACTOR
          ? `If the effect is as this pilot estimates, not even a pilot ${MOST_FACTOR} times as large would do`
          : `A pilot of ${size} would also do, if the effect is as this one estimates`;
    return `no size is given, since the pilot leaves the effect too much in doubt: declare the smallest effect of interest with --effect (power.effect). ${larger}`;
  }
}

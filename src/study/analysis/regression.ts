import { RESAMPLES } from "../../inference/bootstrap.js";
import { basis } from "../../inference/regression/basis.js";
import { bootstrapTest, clusterBootstrap } from "../../inference/regression/cluster-bootstrap.js";
import { clusterRobust, intersection } from "../../inference/regression/cluster-robust.js";
import { fitLinear, type PlainFit } from "../../inference/regression/linear.js";
import { fitLogistic } from "../../inference/regression/logistic.js";
import { fitMixed, type MixedFailure } from "../../inference/regression/mixed.js";
import {
  dot,
  type Fit,
  type Grouping,
  groupingOf,
  type Model,
  testContrast,
} from "../../inference/regression/model.js";
import type { Conclusion } from "../../inference/tests/conclusion.js";
import type { TestResult } from "../../inference/tests/test.js";
import { InputError } from "../../kernel/input-error.js";
import { uniformStream } from "../../kernel/stream.js";
import { quoted } from "../../logs/place.js";
import { finiteOrNull } from "../../stats/finite.js";
import type { Dataset } from "./dataset.js";
import type { AnalyzeOptions } from "./options.js";
import { emptyRow, type Findings, spreadFindings, type TermRow, termRow } from "./rows.js";
import { type Regressor, regressorsOf, type Term } from "./terms.js";

const AGAINST_ZERO: Conclusion = { rule: "difference", direction: "either", margin: 0 };
/** Past this share of failed resamples, the rest no longer stand for the whole. */
const MOST_FAILED = 0.01;
const FEW_DEGREES = 4;

type Fitted = Pick<Findings, "fixed"> & Partial<Findings>;

/** A linear, logistic or mixed model of a table. */
export class Regression {
  private readonly linear: boolean;
  private readonly regressors: Regressor[];
  private readonly model: Model;
  private readonly contrasts: Float64Array[];
  private readonly groups: readonly string[];
  private readonly groupings: Grouping[];

  constructor(
    private readonly data: Dataset,
    terms: readonly Term[],
    private readonly options: AnalyzeOptions,
    private readonly conclusion: Conclusion,
  ) {
    const { model, random = [], cluster = [], outcome } = options;
    this.linear = model ? model === "linear" : !data.binary;
    if (!this.linear && !data.binary) throw new InputError(`a logistic model needs ${quoted(outcome)} to be 0 or 1`);
    if (this.linear && random.length > 0)
      throw new InputError("--random fits a logistic model, whose outcome is 0 or 1. For a linear one use --cluster");
    this.regressors = regressorsOf(terms, data);
    if (data.rows <= this.regressors.length)
      throw new InputError(`${data.rows} rows are too few for ${this.regressors.length} coefficients`);
    const found = basis(this.regressors.map(({ values }) => values));
    if (typeof found === "number")
      throw new InputError(`${this.regressors[found].name} is constant, or follows from the terms before it`);
    this.model = { outcome: data.outcome, columns: found.columns };
    this.contrasts = found.contrasts;
    this.groups = [...random, ...cluster];
    this.groupings = this.groups.map((name) => groupingOf(data.text(name).cells));
    for (const [k, grouping] of this.groupings.entries()) {
      const [name, { levels }] = [quoted(this.groups[k]), grouping];
      if (levels < 2) throw new InputError(`${name} is the same in every row, so it makes no groups`);
      if (random.length > 0 && levels === data.rows)
        throw new InputError(`${name} differs in every row, so a 0-or-1 outcome says nothing of its spread`);
      const same = this.groupings.findIndex(
        (other) => other.levels === levels && intersection(other, grouping).levels === levels,
      );
      if (same < k) throw new InputError(`${quoted(this.groups[same])} and ${name} make the same groups`);
    }
  }

  findings(): Findings {
    const { random = [], cluster = [], bootstrap } = this.options;
    const errors = `${bootstrap ? "a cluster bootstrap" : "cluster-robust errors"} over ${cluster.join(" and ")}`;
    const parts = random.length > 0 ? `random intercepts for ${random.join(" and ")}` : cluster.length > 0 && errors;
    return {
      method: `${this.linear ? "linear" : "logistic"} regression${parts ? ` with ${parts}` : ""}`,
      scale: this.linear ? "outcome" : "log-odds",
      status: "ok",
      n: this.data.rows,
      logLik: null,
      random: random.map((group, k) => ({ group, levels: this.groupings[k].levels, sd: null })),
      arms: [],
      warnings: [],
      ...(random.length > 0 ? this.mixed() : this.plain()),
    };
  }

  private mixed(): Fitted {
    const fit = fitMixed(this.model, this.groupings);
    if (typeof fit === "string") return this.failed(fit);
    const random = this.groups.map((group, k) => ({ group, levels: this.groupings[k].levels, sd: fit.sds[k] }));
    return { fixed: this.waldRows(fit), logLik: fit.logLik, ...spreadFindings(random) };
  }

  private plain(): Fitted {
    const { model, groupings, contrasts } = this;
    const fit = this.linear ? fitLinear(model) : fitLogistic(model);
    if (!fit) return this.failed("separated");
    if (!Number.isFinite(fit.logLik) || groupings.length === 0)
      return { fixed: this.waldRows(fit), logLik: finiteOrNull(fit.logLik) };
    if (this.options.bootstrap) return { ...this.bootstrapped(fit), logLik: fit.logLik };
    const fixed = this.rows(fit, clusterRobust(model, fit, groupings, contrasts), "it rests on a single cluster");
    const few = fixed.filter(({ degrees }) => degrees !== null && degrees < FEW_DEGREES).map(({ term }) => term);
    const warning = `Too few clusters inform ${few.join(", ")}: below ${FEW_DEGREES} degrees of freedom the test is unreliable.`;
    return { fixed, logLik: fit.logLik, warnings: few.length > 0 ? [warning] : [] };
  }

  private bootstrapped(fit: PlainFit): Fitted {
    const { bootstrap, seed = 1 } = this.options;
    const resamples = typeof bootstrap === "number" ? bootstrap : RESAMPLES;
    const refit = this.linear ? fitLinear : (model: Model) => fitLogistic(model, fit.coefficients);
    const uniform = uniformStream(seed, "cluster bootstrap");
    const draws = clusterBootstrap(this.model, this.groupings, refit, this.contrasts, { resamples, uniform });
    const failed = resamples - draws.length;
    const cause = `${failed} of ${resamples} resamples could not be fitted`;
    const clusters = Math.min(...this.groupings.map(({ levels }) => levels));
    const fixed = this.regressors.map(({ name }, k): TermRow => {
      const estimate = dot(this.contrasts[k], fit.coefficients);
      if (failed > MOST_FAILED * resamples) return emptyRow(name, cause, estimate);
      const resampled = Float64Array.from(draws, (draw) => draw[k]);
      const found = bootstrapTest(resampled, clusters);
      if (!found) return emptyRow(name, "it is the same in every resample", estimate);
      const { p } = termRow(name, { estimate, p: found.p }, this.conclusionAt(k));
      return { ...emptyRow(name, null, estimate), ...found, p };
    });
    return { fixed, warnings: failed > 0 ? [`${cause}.`] : [] };
  }

  private waldRows(fit: Fit): TermRow[] {
    const results = this.contrasts.map((contrast) => testContrast(fit, contrast));
    return this.rows(fit, results, "the model fits every row exactly");
  }

  private rows(fit: Fit, results: readonly (TestResult | null)[], reason: string): TermRow[] {
    return this.regressors.map(({ name }, k) => {
      const result = results[k];
      return result
        ? termRow(name, result, this.conclusionAt(k))
        : emptyRow(name, reason, dot(this.contrasts[k], fit.coefficients));
    });
  }

  /** A margin or a direction is about the effects, not the intercept beside them. */
  private conclusionAt(position: number): Conclusion {
    return position === 0 && this.regressors.length > 1 ? AGAINST_ZERO : this.conclusion;
  }

  private failed(status: MixedFailure): Fitted {
    const reason = status === "separated" ? "separation" : "the fit did not converge";
    const fixed = this.regressors.map(({ name }) => emptyRow(name, reason));
    if (status === "unconverged") return { fixed, status, warnings: ["The fit did not converge. Use --cluster."] };
    const certain = ({ values }: Regressor): boolean =>
      values.every((value) => value === 0 || value === 1) &&
      [0, 1].some((side) => new Set(this.model.outcome.filter((_, row) => values[row] === side)).size === 1);
    const culprit = this.regressors.slice(1).find(certain)?.name ?? "the model";
    const warning = `Separation: ${culprit} tells some outcomes for certain, so no finite estimate exists. Use --model linear, or --test.`;
    return { fixed, status, warnings: [warning] };
  }
}

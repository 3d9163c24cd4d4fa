import type { Features } from "../../engine/features.js";
import type { Mechanism, MechanismExtension } from "../../engine/mechanism.js";
import type { RoundState } from "../../engine/round-state.js";
import type { TaskView } from "../../engine/task-view.js";
import { under } from "../../kernel/input-error.js";
import { STAGES } from "../../records/task-record.js";
import type { Scenario } from "../../scenario/schema.js";
import type { Strategy, StrategyExtension } from "./strategy.js";
import { recordUnadapted, verdictsStandAlone } from "./unadapted.js";

const BLOCKED = 0;
const SURVIVED = 1;
const SOUND = 2;
const EVERY_STAGE = STAGES.length;

/** The authors of false claims watch a round's verdicts, and their strategy moves `shift`. */
class Imitation implements Mechanism {
  private readonly counts = new Float64Array(3);
  /** How many more verdicts they may see this round. */
  private unseen = 0;
  /** Kind of claim by feature. */
  private readonly sums: Float64Array;

  constructor(
    private readonly strategy: Strategy,
    private readonly settings: Scenario["adaptation"],
    private readonly features: Features,
    readonly attach: Mechanism["attach"],
  ) {
    this.sums = new Float64Array(3 * features.declared);
  }

  init(): void {
    this.unseen = this.settings.observed ?? Number.POSITIVE_INFINITY;
    this.counts.fill(0);
    this.sums.fill(0);
  }

  observe({ record: { claims } }: TaskView): void {
    const { counts, sums } = this;
    const { declared, names } = this.features;
    const { voiced, sound, passed, features } = claims;
    let { unseen } = this;
    for (let claim = 0; claim < voiced.length && unseen > 0; claim++) {
      if (!voiced[claim]) continue;
      unseen--;
      // Arithmetic in place of branches, since the processor cannot predict a claim's kind.
      const isSound = sound[claim];
      const kind = isSound * SOUND + (1 - isSound) * +(passed[claim] === EVERY_STAGE) * SURVIVED;
      counts[kind]++;
      for (let k = 0; k < declared; k++) sums[kind * declared + k] += features[claim * names.length + k];
    }
    this.unseen = unseen;
  }

  update({ shift }: RoundState, round: number): void {
    const verdicts = {
      sound: this.mean([SOUND]),
      false: this.mean([BLOCKED, SURVIVED]),
      survivors: this.mean([SURVIVED]),
    };
    const { rate, budget, from } = this.settings;
    if (round >= from) this.strategy.move(shift, verdicts, rate * budget);
    this.init();
  }

  private mean(kinds: number[]): Float64Array | null {
    const { declared } = this.features;
    const count = kinds.reduce((sum, kind) => sum + this.counts[kind], 0);
    const meanOf = (k: number): number => kinds.reduce((sum, kind) => sum + this.sums[kind * declared + k], 0) / count;
    return count > 0 ? new Float64Array(declared).map((_, k) => meanOf(k)) : null;
  }
}

export const imitation: MechanismExtension = {
  kind: "mechanism",
  name: "imitation",
  description: "The authors of false claims learn from the gates' verdicts",
  used: (scenario) => scenario.adaptation.strategy !== "none",
  traits: () => ({ keepsStances: true, keepsMeans: true }),
  compile(_, plan): Mechanism {
    const { features, registry, needs } = plan;
    const { adaptation } = plan.scenario;
    const extension = registry.get<StrategyExtension>("strategy", adaptation.strategy);
    const context = { features: features.names.slice(0, features.declared), costs: features.cost };
    const strategy = under(["adaptation"], () => extension.compile(adaptation, context));
    const attach = needs.has("unadapted") && verdictsStandAlone(plan) ? recordUnadapted : undefined;
    return strategy ? new Imitation(strategy, adaptation, features, attach) : { attach };
  },
};

import { stringify } from "yaml";
import { hasPilot } from "../../forecast/forecaster.js";
import { fitWarnings } from "../../forecast/warnings.js";
import { InputError } from "../../kernel/input-error.js";
import { Labels } from "../../report/labels.js";
import type { BlockPlayer } from "../../session/cells.js";
import type { Answer, Commands, Control, Description, Edits, Outcome, Part, Question } from "../messages.js";
import { Controls } from "./controls.js";
import { curveOf, usualCurve } from "./curve.js";
import { featuredIn } from "./featured.js";
import { checkFitsPage } from "./limits.js";
import { hasHalfLife, outcomeOf } from "./outcome.js";
import { messageOf, type Setting, type Settings } from "./settings.js";

/** Enough for two curves and the pins. */
const KEPT_OUTCOMES = 64;

const labelsIn = ({ design }: Setting): Labels => new Labels({ scenarios: [design.resolved] });

/** Answers the page's questions: first the setting on the controls, then the pinned ones, then the curve. */
export class Answerer {
  private readonly controls: Controls;
  private readonly finished = new Map<string, Outcome>();
  private featured: string[] | undefined;

  constructor(private readonly settings: Settings) {
    this.controls = new Controls(settings.plans.registry, settings.axes);
  }

  /** A page that is still `blank` is given controls even if the question is faulty, so that it can be put right. */
  async answer(question: Question, blank: boolean, player: BlockPlayer, say: (answer: Answer) => void): Promise<void> {
    const { settings } = this;
    const attempt = async (part: Part, index: number, work: () => Promise<void>): Promise<boolean> => {
      try {
        await work();
        return true;
      } catch (error) {
        say({ type: "fault", part, index, message: messageOf(error) });
        return false;
      }
    };
    const simulate = async (part: Part, index: number, setting: Setting): Promise<void> => {
      const show = (outcome: Outcome): void => say({ type: "outcome", part, index, outcome });
      show(await this.outcome(setting, part === "curve" ? index : 0, player, show));
    };
    let described: Description | undefined;
    const isSound = await attempt("current", 0, async () => {
      if (blank) say({ type: "described", description: this.describe(settings.settingOf([]), []) });
      const setting = settings.settingOf(question.edits);
      checkFitsPage(setting.design.cell(0).scenario, settings.plans);
      described = this.describe(setting, question.edits);
      say({ type: "described", description: described });
      await simulate("current", 0, setting);
    });
    if (isSound && described) {
      const { controls, featured } = described;
      for (const [index, pin] of question.pins.entries()) {
        await attempt("pin", index, () => {
          const setting = settings.settingOf(pin);
          say({ type: "pinned", index, controls: this.controlsOf(setting, pin) });
          return simulate("pin", index, setting);
        });
      }
      await attempt("curve", 0, async () => {
        const id = question.curve ?? usualCurve(settings, featured);
        if (id === "") return;
        const control = controls.find((own) => own.id === id);
        if (!control) throw new InputError(`${id}: there is no such control to sweep`);
        const { curve, setting } = curveOf(control, question, settings);
        say({ type: "curve", curve: { ...curve, commands: this.commands(setting) } });
        for (const index of curve.labels.keys()) await simulate("curve", index, setting);
      });
    }
    say({ type: "finished" });
  }

  private controlsOf(setting: Setting, edits: Edits): Control[] {
    return this.controls.of(setting.design.cell(0).scenario, edits, labelsIn(setting));
  }

  private describe(setting: Setting, edits: Edits): Description {
    const { settings } = this;
    const { scenario } = setting.design.cell(0);
    const controls = this.controlsOf(setting, edits);
    // They are chosen once, so that no control moves away under the reader's hand.
    if (!this.featured) {
      const start = settings.settingOf([]);
      this.featured = featuredIn(this.controlsOf(start, []), settings.axes, start);
    }
    return {
      ...{ controls, featured: this.featured, idle: [...setting.idle], commands: this.commands(setting) },
      warnings: fitWarnings(scenario).map(({ message }) => message),
      saved: settings.yaml(setting.set),
      written: stringify(settings.scenario.input, { lineWidth: 0 }),
    };
  }

  private commands(setting: Setting): Commands {
    const { design, plans } = setting;
    const cells = Array.from({ length: design.cellCount }, (_, index) => design.cell(index).scenario);
    const byRound = cells.every((scenario) => hasHalfLife(scenario, plans));
    return {
      run: this.settings.command("run", setting),
      halfLife: byRound ? this.settings.command("half-life", setting) : undefined,
    };
  }

  private async outcome(
    setting: Setting,
    index: number,
    player: BlockPlayer,
    show: (outcome: Outcome) => void,
  ): Promise<Outcome> {
    const cell = setting.design.cell(index);
    // A pilot's refits leave alone whatever is declared, so two equal scenarios may have different forecasts.
    const declared = hasPilot(cell.scenario) ? Object.keys({ ...setting.set, ...cell.values }) : [];
    const id = JSON.stringify([cell.scenario, declared]);
    const outcome = this.finished.get(id) ?? (await outcomeOf(cell, setting, labelsIn(setting), player, show));
    this.finished.delete(id);
    this.finished.set(id, outcome);
    if (this.finished.size > KEPT_OUTCOMES) this.finished.delete(this.finished.keys().next().value as string);
    return outcome;
  }
}

import type { Hook } from "../../engine/hooks.js";
import type { Mechanism, MechanismContext, MechanismExtension } from "../../engine/mechanism.js";
import type { RoundState } from "../../engine/round-state.js";
import type { Task } from "../../engine/task.js";
import type { TaskView } from "../../engine/task-view.js";
import type { MechanismTraits } from "../../engine/traits.js";
import type { ExtensionChecks } from "../../kernel/extension-checks.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { recordedNumbers } from "./record.js";
import { expectEach, expectFlags, expectObjects, isName, isNumber, isWhole } from "./values.js";

const METHODS = ["attach", "init", "observe", "update"] as const;

export function checkedMechanism(mechanism: Mechanism, checks: ExtensionChecks): Mechanism {
  checks.methods("what compile returns", mechanism, [], METHODS);
  // An empty object is a mechanism with nothing to do in this scenario. Anything else has misspelt its methods.
  const acts = Object.keys(mechanism).length === 0 || METHODS.some((method) => mechanism[method]);
  checks.expect(acts, "what compile returns", `an object with any of ${METHODS.join(", ")}`, mechanism);
  const { calls } = mechanism;
  checks.expect(calls === undefined || isWhole(calls, 0), "calls", "a whole number", calls);
  return {
    calls,
    attach(task): void {
      const lists: [string, Hook[]][] = [...Object.entries(task.phases), ["event", (task as Task).handlers]];
      const earlier = new Set(lists.flatMap(([, hooks]) => hooks));
      checks.call("attach", () => mechanism.attach?.(task));
      for (const [phase, hooks] of lists) {
        hooks.forEach((hook, k) => {
          if (!earlier.has(hook)) hooks[k] = checkedHook(hook, `its ${phase} hook`, task, checks);
        });
      }
    },
    init:
      mechanism.init &&
      ((state, key, plan): void => {
        checks.call("init", () => mechanism.init?.(state, key, plan));
        expectState(checks, state);
      }),
    observe:
      mechanism.observe &&
      ((task): void => {
        checks.call("observe", () => mechanism.observe?.(task));
        expectTask(checks, task);
      }),
    update(state, round): void {
      checks.call("update", () => mechanism.update?.(state, round));
      expectState(checks, state);
    },
  };
}

/** The handler of an event is handed its subject, and the hook of a phase nothing. */
function checkedHook(hook: (subject?: number) => void, name: string, task: TaskView, checks: ExtensionChecks): Hook {
  checks.expect(typeof hook === "function", name, "a function", hook);
  // The probe asks the agents' update rules, so it would not see what a hook put in place of their beliefs.
  const probed = task.plan.needs.has("beliefs") ? [task.beliefs, task.record.firstBeliefs] : [];
  const watched = probed.filter((beliefs) => beliefs !== task.likelihoods);
  return (subject?: number): void => {
    const before = watched.map((beliefs) => beliefs.slice());
    checks.call(name, () => hook(subject));
    expectTask(checks, task);
    if (watched.some((beliefs, k) => beliefs.some((value, at) => value !== before[k][at]))) {
      throw checks.fault(
        `${name} changed the agents' beliefs, so their copy weight cannot be measured. ` +
          'Write the change as an extension of the kind "update", and choose it with agents.N.update',
      );
    }
  };
}

function expectTask(checks: ExtensionChecks, { record, plan, beliefs, likelihoods, means }: TaskView): void {
  const isAnswer = (value: number): boolean => isWhole(value, NO_ANSWER, plan.options);
  const isAmount = (value: number): boolean => Number.isFinite(value) && value >= 0;
  const anAnswer = "one of the options, or -1 for none";
  checks.expect(isWhole(record.truth, 0, plan.options), "record.truth", "one of the options", record.truth);
  checks.expect(isAnswer(record.answer), "record.answer", anAnswer, record.answer);
  checks.expect(isAmount(record.cost), "record.cost", "a finite number from 0", record.cost);
  checks.expect(isAmount(record.decidedAt), "record.decidedAt", "a finite number from 0", record.decidedAt);
  checks.expect(Number.isFinite(record.loss), "record.loss", "a finite number", record.loss);
  const { panel } = plan.layout;
  const isAsked = (value: number): boolean => value === 1 || (value === 0 && panel === true);
  expectEach(checks, "record.asked", record.asked, panel ? "0 or 1" : "1, since there is no panel", isAsked);
  expectEach(checks, "record.firstStances", record.firstStances, anAnswer, isAnswer);
  expectEach(checks, "record.finalStances", record.finalStances, anAnswer, isAnswer);
  expectEach(checks, "record.probabilities", record.probabilities, "from 0 to 1", (p) => p >= 0 && p <= 1 + 1e-6);
  expectEach(checks, "record.claims.features", record.claims.features, "a number", isNumber);
  for (const [name, values] of recordedNumbers(record)) expectEach(checks, name, values, "a number", isNumber);
  expectEach(checks, "task.means", means, "a number", isNumber);
  expectEach(checks, "task.likelihoods", likelihoods, "a number", isNumber);
  expectEach(checks, "task.beliefs", beliefs, "a number", isNumber);
}

function expectState(checks: ExtensionChecks, state: RoundState): void {
  expectEach(checks, "state.shift", state.shift, "a finite number", Number.isFinite);
  expectEach(checks, "state.strength", state.strength, "a number", isNumber);
  expectEach(checks, "state.voice", state.voice, "from 0 to 1", (chance) => chance >= 0 && chance <= 1);
}

const TRAITS = [
  "keepsStances",
  "keepsMeans",
  "variesByReplicate",
  "asksEveryone",
  "reordersAgents",
  "allowsPanel",
] as const;

/** Checks what a user's mechanism declares, and gives its rules and its sentence back with checks around them. */
export function checkedDeclaration(
  mechanism: MechanismExtension,
  checks: ExtensionChecks,
): Partial<MechanismExtension> {
  const { sections, draws = [], noEffect = [] } = mechanism;
  if (sections) throw checks.fault("sections are for built-in ones; use params");
  checks.methods("the extension", mechanism, [], ["sentence", "traits"]);
  checks.expect(Array.isArray(draws), "draws", "a list of names", draws);
  expectEach(checks, "draws", draws, "a name", isName);
  expectObjects(checks, "noEffect", noEffect);
  return {
    noEffect: noEffect.map((rule, k) => {
      checks.methods(`noEffect[${k}]`, rule, ["when"]);
      checks.expect(rule.paths instanceof RegExp, `noEffect[${k}].paths`, "a regular expression", rule.paths);
      checks.expect(isName(rule.reason), `noEffect[${k}].reason`, "text", rule.reason);
      return { ...rule, when: (scenario, steps) => checks.call("when", () => rule.when(scenario, steps)) };
    }),
    traits: (scenario) =>
      checkedTraits(
        checks.call("traits", () => mechanism.traits?.(scenario) ?? {}),
        checks,
      ),
    sentence:
      mechanism.sentence &&
      ((value): string => {
        const sentence = checks.call("sentence", () => mechanism.sentence?.(value));
        checks.expect(isName(sentence), "what sentence returns", "text", sentence);
        return sentence as string;
      }),
  };
}

function checkedTraits(traits: MechanismTraits, checks: ExtensionChecks): MechanismTraits {
  const known = typeof traits === "object" && Object.keys(traits).every((name) => TRAITS.includes(name as never));
  checks.expect(known, "what traits returns", `an object with any of ${TRAITS.join(", ")}`, traits);
  expectFlags(checks, traits, [...TRAITS]);
  return traits;
}

/** Defaults are filled in before the other parts' needs are known, so a mechanism that joins through those has none. */
export function expectParams(
  { name, params }: MechanismExtension,
  checks: ExtensionChecks,
  { scenario }: MechanismContext,
): void {
  if (params && !scenario.mechanisms?.[name]) throw checks.fault("it has params, so name it under mechanisms");
}

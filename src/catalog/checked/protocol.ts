import { callsOf, NO_AGENT, type Protocol, type ProtocolContext } from "../../engine/protocols/protocol.js";
import type { ExtensionChecks } from "../../kernel/extension-checks.js";
import { STATUSES } from "../../records/curators/ruling.js";
import { NO_ANSWER } from "../../records/task-record.js";
import { sumOf } from "../../stats/sums.js";
import { FreshDraw } from "./draw.js";
import { expectEach, expectFlags, expectNeeds, isNumber, isWhole, Lent } from "./values.js";

const LENT = ["reporters", "stances", "likelihoods", "beliefs"] as const;
const ROUNDING = 1e-6;

export function checkedProtocol(
  protocol: Protocol,
  checks: ExtensionChecks,
  { options, agents }: ProtocolContext,
): Protocol {
  checks.methods("what compile returns", protocol, ["decide"], ["callsOn", "callersOn", "asks"]);
  const { reads, calls } = protocol;
  checks.expect(reads === undefined || Array.isArray(reads), "reads", "a list of agents", reads);
  expectEach(checks, "reads", reads ?? [], "an agent's position", (agent) => isWhole(agent, 0, agents.length));
  checks.expect(calls === undefined || isWhole(calls, 0), "calls", "a whole number", calls);
  expectFlags(checks, protocol, ["readsClaims", "oracle"]);
  expectNeeds(checks, protocol.needs);
  const lent = LENT.map((name) => new Lent(checks, `view.${name}`));
  const anAnswer = `an option from 0 to ${options - 1}, or ${NO_ANSWER} for none`;
  const perOption = `a list of ${options} numbers`;
  const aStatus = `one of ${STATUSES.join(", ")}`;
  const isShare = (value: number): boolean => isNumber(value) && value >= 0 && value <= 1 + ROUNDING;
  return {
    reads,
    calls,
    callsOn:
      protocol.callsOn &&
      ((view): number => {
        const made = checks.call("callsOn", () => protocol.callsOn?.(view));
        checks.expect(isWhole(made, 0, (calls ?? 0) + 1), "what callsOn returns", "a whole number up to calls", made);
        return made as number;
      }),
    callersOn:
      protocol.callersOn &&
      ((view): readonly number[] => {
        const callers = checks.call("callersOn", () => protocol.callersOn?.(view)) as readonly number[];
        const made = checks.call("callsOn", () => callsOf(protocol, view));
        const what = "what callersOn returns";
        checks.expect(Array.isArray(callers) && callers.length === made, what, "one agent for each call", callers);
        expectEach(checks, what, callers, "an agent's position, or -1", (agent) =>
          isWhole(agent, NO_AGENT, agents.length),
        );
        return callers;
      }),
    asks:
      protocol.asks &&
      ((view): number[] => {
        const given = checks.call("asks", () => protocol.asks?.({ ...view, draw: new FreshDraw(view.draw, checks) }));
        const what = "what asks returns";
        checks.expect(Array.isArray(given) || given instanceof Int32Array, what, "a list of agents", given);
        const asked = Array.from(given ?? []);
        const isRead = (agent: number): boolean => reads?.includes(agent) ?? isWhole(agent, 0, agents.length);
        expectEach(checks, what, asked, "the position of an agent that it reads", isRead);
        checks.expect(new Set(asked).size === asked.length, what, "a list with no agent twice", given);
        return asked;
      }),
    readsClaims: protocol.readsClaims,
    needs: protocol.needs,
    oracle: protocol.oracle,
    decide(view, out, oracle): void {
      // The buffers hold the last task's decision, which would pass for this one's if nothing were written.
      const own = {
        answer: undefined as never as number,
        probabilities: out.probabilities.fill(Number.NaN),
        logOdds: out.logOdds.fill(0),
        curation: out.curation,
      };
      for (let k = 0; k < LENT.length; k++) lent[k].remember(view[LENT[k]]);
      checks.call("decide", () => protocol.decide({ ...view, draw: new FreshDraw(view.draw, checks) }, own, oracle));
      for (let k = 0; k < LENT.length; k++) lent[k].expectUnchanged(view[LENT[k]]);

      const { answer, probabilities, logOdds } = own;
      checks.expect(isWhole(answer, NO_ANSWER, options), "out.answer", anAnswer, answer);
      checks.expect(probabilities?.length === options, "out.probabilities", perOption, probabilities);
      expectEach(checks, "out.probabilities", probabilities, "set to a number from 0 to 1", isShare);
      const sum = sumOf(probabilities);
      checks.expect(Math.abs(sum - 1) <= ROUNDING, "the sum of out.probabilities", "1", sum);
      checks.expect(logOdds?.length === options, "out.logOdds", perOption, logOdds);
      expectEach(checks, "out.logOdds", logOdds, "a number", isNumber);
      const { status } = out.curation.ruling;
      checks.expect(STATUSES.includes(status), "the ruling's status", aStatus, status);
      out.answer = answer;
      // The protocol may have replaced the buffers with arrays of its own.
      if (probabilities !== out.probabilities) out.probabilities.set(probabilities);
      if (logOdds !== out.logOdds) out.logOdds.set(logOdds);
    },
  };
}

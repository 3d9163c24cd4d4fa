import type { ZodRawShape } from "zod";
import { argmax } from "../../../engine/argmax.js";
import type { ProtocolExtension } from "../../../engine/protocols/protocol.js";
import {
  type ComparatorView,
  decideByLogOdds,
  type Protocol,
  type ProtocolContext,
} from "../../../engine/protocols/protocol.js";
import type { Zod } from "../../../kernel/extension.js";
import { InputError } from "../../../kernel/input-error.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { decideByTotals, tally } from "./ballot.js";
import { allNamed } from "./named.js";

interface BenchParams {
  judges?: number | string[];
  rotate?: boolean;
  prestigeBias?: number;
  styleBias?: number;
  noise?: number;
  ownView?: number;
}

function benchParams(z: Zod): ZodRawShape {
  return {
    judges: z
      .union([z.int().min(1), z.array(z.string().min(1)).min(1)])
      .optional()
      .meta({
        title: "choice of judges",
        description: "For `judge` and `jury`: how many peers judge, or names of agents or groups; 1 and 3 if left out",
      }),
    rotate: z.boolean().optional().meta({
      title: "rotation of judges",
      description: "Whether other agents take their turn as judges on each task; true if left out",
    }),
    prestigeBias: z.number().min(0).max(20).optional().meta({
      title: "judges' prestige bias",
      description: "The power of prestige in a judge's weight for a vote; 0 if left out",
    }),
    styleBias: z.number().min(0).max(20).optional().meta({
      title: "judges' style bias",
      description: "How far a report's style, which is unrelated to truth, sways a judge; 0 if left out",
    }),
    noise: z.number().min(0).max(1e9).optional().meta({
      title: "noise in a judge's score",
      description: "The spread of noise in a judge's score; 0.5 if left out",
    }),
    ownView: z.number().min(0).max(1e9).optional().meta({
      title: "weight of a judge's own view",
      description: "The weight of a judge's own signal; 1 if left out",
    }),
  };
}

/**
 * Agents who sit in judgement. Each scores an option by the others' votes, as its biases weigh them, plus its own signal
 * and noise. Judges who are named stand apart from the judged; those given by a count are their peers.
 */
function bench(params: BenchParams, { agents, options }: ProtocolContext, usualSize: number): Protocol {
  const { judges = Math.min(usualSize, agents.length), rotate = true } = params;
  const { prestigeBias = 0, styleBias = 0, noise = 0.5, ownView = 1 } = params;
  const named = typeof judges === "number" ? undefined : allNamed(judges, agents, ["judges"]);
  const size = typeof judges === "number" ? judges : rotate && usualSize === 1 ? 1 : agents.length;
  if (size > agents.length) throw new InputError(`there are only ${agents.length} agents`, ["judges"]);
  const apart = new Set(named?.length === agents.length ? [] : named);
  const sway = new Float64Array(agents.length);

  function sitting({ stances, dossier }: ComparatorView): number[] {
    const pool = named ?? [...agents.keys()].filter((agent) => stances[agent] !== NO_ANSWER);
    const first = rotate ? dossier.round + dossier.task : 0;
    return pool.slice(0, size).map((_, k) => pool[(first + k) % pool.length]);
  }

  /** Says whether the judge had anything to go on. */
  function score(view: ComparatorView, judge: number, scores: Float64Array): boolean {
    let [judged, total] = [0, 0];
    const heed = (agent: number): number => {
      if (agent === judge || apart.has(agent)) return 0;
      judged++;
      total += sway[agent];
      return sway[agent];
    };
    tally(view, heed, scores);
    const own = view.stances[judge] === NO_ANSWER ? 0 : ownView;
    for (let option = 0; option < options; option++) {
      const cell = judge * options + option;
      const votes = total > 0 ? (scores[option] * judged) / total : 0;
      scores[option] = votes + own * view.likelihoods[cell] + noise * view.draw.normal(agents.length + cell);
    }
    return total > 0 || own > 0;
  }

  return {
    needs: ["dossier"],
    calls: Math.min(size, named?.length ?? size),
    callsOn: (view) => sitting(view).length,
    callersOn: sitting,
    decide(view, out): void {
      const { dossier, draw } = view;
      // Style is drawn once a report, so it misleads all the judges alike.
      for (const agent of view.reporters) {
        sway[agent] =
          dossier.weights[agent] * dossier.prestige[agent] ** prestigeBias * Math.exp(styleBias * draw.normal(agent));
      }
      const panel = sitting(view);
      out.curation.ruling.judges = named && apart.size > 0 ? named : panel;
      out.probabilities.fill(0);
      let verdicts = 0;
      for (const judge of panel) {
        if (!score(view, judge, out.logOdds)) continue;
        // Each juror breaks its ties by a draw of its own.
        out.probabilities[
          argmax(out.logOdds, { uniform: () => draw.uniform(1 + judge), normal: (index) => draw.normal(index) })
        ]++;
        verdicts++;
      }
      if (panel.length === 1 && verdicts === 1) decideByLogOdds(view, out);
      else decideByTotals(view, verdicts, out);
    },
  };
}

export const judge: ProtocolExtension<BenchParams> = {
  kind: "protocol",
  name: "judge",
  description: "One agent decides",
  params: benchParams,
  compile: (params, context) => bench(params, context, 1),
};

export const jury: ProtocolExtension<BenchParams> = {
  kind: "protocol",
  name: "jury",
  description: "Several agents judge alone, and the plurality of their verdicts stands",
  params: benchParams,
  compile: (params, context) => bench(params, context, 3),
};

import { marginOf } from "../../../engine/protocols/abstention.js";
import { evidence } from "../../../engine/protocols/evidence.js";
import {
  type ComparatorView,
  callersOf,
  callsOf,
  type Protocol,
  type ProtocolExtension,
} from "../../../engine/protocols/protocol.js";
import { TASK_TYPES } from "../../../records/curators/dossier.js";
import { NO_ANSWER } from "../../../records/task-record.js";
import { jury } from "./bench.js";
import { confidence } from "./confidence.js";
import { dawidSkene } from "./dawid-skene.js";
import { keepRival } from "./dissenter.js";
import { findRoute, protocolsOf, type RouterParams, routesOf } from "./routes.js";
import { trajectory } from "./trajectory.js";
import { weighted } from "./weighted.js";

/** Picks a protocol for each task. It takes the keys of those it may pick. */
export const router: ProtocolExtension<RouterParams> = {
  kind: "protocol",
  name: "router",
  description: "Picks a protocol for each task",
  params(z) {
    const name = z.string().min(1);
    const share = z.number().min(0).max(1).optional();
    const route = z.strictObject({
      domain: name.optional().describe("Holds for tasks of this domain"),
      type: z.enum(TASK_TYPES).optional().describe("Holds for tasks of this type"),
      risk: share.describe("Holds from this risk up"),
      uncertainty: share.describe("Holds from this share of votes outside the plurality up"),
      cost: z.number().min(0).optional().describe("Holds once the task has cost this much"),
      protocol: name.describe("The protocol that then decides"),
      open: share.describe("Below this margin the decision is contested, and keeps its runner-up"),
      escalate: z.boolean().optional().describe("Whether the decision is sent to a human"),
    });
    const inherited = [evidence, confidence, jury, trajectory, weighted, dawidSkene].map((protocol) =>
      protocol.params?.(z),
    );
    const own = {
      routes: z
        .array(route)
        .optional()
        .describe("For `router`: routes tried before the default table. The first whose conditions all hold decides"),
      retune: z
        .array(name)
        .optional()
        .describe(
          "For `router`: protocols that may take over a route where they do better; `weighted` and `evidence` if left out",
        ),
    };
    return Object.assign(own, ...inherited);
  },
  compile(params, context): Protocol {
    const routes = routesOf(params);
    const protocols = protocolsOf(params, context);
    function nameOn(position: number, { dossier }: ComparatorView): string {
      // A ledger written under another table of routes may name a protocol that this table lacks.
      const retuned = dossier.retuned[position];
      return protocols.has(retuned) ? retuned : routes[position].protocol;
    }
    return {
      readsClaims: true,
      needs: ["dossier", ...[...protocols.values()].flatMap(({ needs = [] }) => needs)],
      calls: Math.max(...[...protocols.values()].map(({ calls = 0 }) => calls)),
      callsOn: (view) => callsOf(protocols.get(nameOn(findRoute(routes, view), view)) as Protocol, view),
      callersOn: (view) => callersOf(protocols.get(nameOn(findRoute(routes, view), view)) as Protocol, view),
      decide(view, out): void {
        const position = findRoute(routes, view);
        const { open = 0, escalate } = routes[position];
        const { ruling } = out.curation;
        ruling.protocol = nameOn(position, view);
        out.logOdds.fill(0);
        protocols.get(ruling.protocol)?.decide(view, out);
        if (ruling.status === "accepted" && out.answer !== NO_ANSWER && marginOf(out) < open) {
          keepRival(out);
          ruling.status = "contested";
        }
        if (escalate) ruling.status = "escalated";
      },
    };
  },
};

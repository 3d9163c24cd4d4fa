import type { BuiltIn, Mechanism } from "../../../engine/mechanism.js";
import type { PlanView } from "../../../engine/plan-view.js";
import { abstaining } from "../../../engine/protocols/abstention.js";
import type { Protocol } from "../../../engine/protocols/protocol.js";
import { InputError, under } from "../../../kernel/input-error.js";
import { needsClaims, VOTES } from "../../../scenario/conditions.js";
import type { Fields } from "../../../scenario/fields.js";
import type { Section } from "../../../scenario/schema.js";
import { blankDecision } from "./blank.js";
import { agentsNamed, allNamed } from "./named.js";
import { nested } from "./routes.js";
import { type Staff, siteViewer } from "./site-view.js";

const UNWEIGHTED = ["majority", "evidence", "dissenter", "dawid-skene"];

function compileSite(site: Section<"sites">[string], plan: PlanView): Staff & { decider: Protocol } {
  const { agents: listed, protocol, weights: given = {}, shares, ...params } = site;
  const names = plan.layout.agents;
  const agents = allNamed(listed, names, ["agents"]);
  const weights = new Float64Array(names.length).fill(1);
  const checkOwn = (members: number[], path: string[]): void => {
    const stranger = members.find((agent) => !agents.includes(agent));
    if (stranger !== undefined) throw new InputError(`${names[stranger]} is not of this site`, path);
  };
  for (const [name, weight] of Object.entries(given)) {
    if (UNWEIGHTED.includes(protocol)) throw new InputError(`the protocol ${protocol} weighs no votes`, ["weights"]);
    const members = agentsNamed(name, names, ["weights", name]);
    checkOwn(members, ["weights", name]);
    for (const agent of members) weights[agent] = weight;
  }
  if (agents.every((agent) => weights[agent] === 0)) throw new InputError("needs a weight above 0", ["weights"]);
  if (Array.isArray(params.judges)) checkOwn(allNamed(params.judges, names, ["judges"]), ["judges"]);
  if (typeof params.judges === "number" && params.judges > agents.length) {
    throw new InputError(`the site has only ${agents.length} agents`, ["judges"]);
  }
  // The hub's judges are not the site's. A lone agent is correlated with nobody, so its site is not handed the true correlation.
  const own = { judges: undefined, ...params, ...(agents.length === 1 && { assumedCorrelation: 0 }) };
  const decider = under(["protocol"], () => nested(plan, protocol, own));
  if (decider.oracle || decider.asks || protocol === "single")
    throw new InputError(`a site cannot decide by ${protocol}`, ["protocol"]);
  const ownWeights = site.weights !== undefined && plan.scenario.reliability === undefined;
  return {
    agents: Int32Array.from(agents),
    weights,
    ownWeights,
    shares,
    decider: abstaining(decider, plan.scenario.abstention),
  };
}

function sections({ z, share, amount, label, positiveWhole }: Fields) {
  const names = z.array(label).min(1);
  const site = z.strictObject({
    agents: names.meta({ title: "list of a site's agents", description: "The agents or groups that the site hears" }),
    protocol: label
      .default("weighted")
      .meta({ title: "protocol of a site", description: "The protocol that the site decides by" }),
    weights: z.record(label, amount).optional().meta({
      title: "weight of a vote at a site",
      description: "Multiplies, at this site, the votes of the agents or groups named",
    }),
    shares: z.boolean().default(true).meta({
      title: "sharing of the hub's sources",
      description: "Whether the site has every source that the hub read, or only those that its own agents carry",
    }),
    judges: z.union([positiveWhole, names]).optional().meta({
      title: "choice of a site's judges",
      description: "The site's own `decision.judges`: how many peers judge, or their names",
    }),
    assumedCorrelation: share.optional().meta({
      title: "correlation that a site assumes",
      description: "The site's own `decision.assumedCorrelation`: the correlation of errors that it allows for",
    }),
  });
  return {
    sites: z
      .record(label, site)
      .refine((all) => Object.keys(all).length > 0, "needs a site")
      .optional()
      .meta({ title: "set of sites", description: "Sites that decide for themselves beside the hub, by name" }),
  };
}

/** Each site decides for itself whenever the hub does, and its decision goes on record in the ruling. */
export const sites: BuiltIn<typeof sections> = {
  kind: "mechanism",
  name: "sites",
  description: "Each site decides for itself whenever the hub does",
  needs: ["dossier"],
  sections,
  noEffect: [
    needsClaims(/^sites\..+\.shares$/),
    {
      paths: /^sites\..+\.judges/,
      when: ({ sites }, [, name]) => !["judge", "jury", "router"].includes(sites?.[name]?.protocol ?? ""),
      reason: "that site has no judge or jury",
    },
    {
      paths: /^sites\..+\.assumedCorrelation/,
      when: ({ sites }, [, name]) => VOTES.includes(sites?.[name]?.protocol ?? ""),
      reason: "that site counts votes",
    },
  ],
  sentence: () => "Each site decides for itself beside the hub, from the agents that it hears.",
  traits: () => ({ asksEveryone: true }),
  design: (scenario) => Object.keys(scenario.sites ?? {}),
  compile(_, plan): Mechanism {
    const compiled = Object.entries(plan.scenario.sites ?? {}).map(([name, site]) => ({
      name,
      protocol: site.protocol,
      ...under(["sites", name], () => compileSite(site, plan)),
    }));
    return {
      calls: compiled.reduce((sum, { decider }) => sum + (decider.calls ?? 0), 0),
      attach(task): void {
        const viewers = compiled.map((site) => siteViewer(task, site));
        task.phases.ruled.push(() => {
          task.record.curation.ruling.sites = compiled.map((site, at) => {
            const out = blankDecision(site.protocol, plan.options);
            const view = viewers[at]();
            task.purse.payCalls(site.decider, view);
            site.decider.decide(view, out);
            const { protocol, status } = out.curation.ruling;
            return { site: site.name, protocol, status, answer: out.answer, probabilities: [...out.probabilities] };
          });
        });
      },
    };
  },
};

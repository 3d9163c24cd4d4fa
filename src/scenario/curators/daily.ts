import { z } from "zod";
import { CHECKING, ROLES, type Role } from "../../records/curators/role-record.js";
import { amount, label, share } from "../fields.js";
import type { Rule } from "../inert-rules.js";

/** Names of agents, or of whole groups. */
const holders = z.union([label, z.array(label).min(1)]).optional();

const roles = z
  .strictObject({
    ...(Object.fromEntries(ROLES.map((role) => [role, holders])) as Record<Role, typeof holders>),
    trust: amount.default(1),
  })
  .refine((given) => ROLES.some((role) => given[role]), "needs a role, such as scout: NAME");

const scales = z
  .strictObject({ micro: amount.default(0), meso: amount.default(0), macro: amount.default(0) })
  .refine(({ micro, meso, macro }) => micro + meso + macro > 0, "needs a weight above 0");

const daily = z.strictObject({
  falseShare: share.default(0.2),
  reposts: amount.default(1),
  schemes: z.int().min(1).max(100).default(2),
  scales: scales.default({ micro: 1, meso: 1, macro: 1 }),
  proof: share.default(0.8),
  sites: z.record(label, scales).optional(),
});

export type Daily = z.output<typeof daily>;

export const sections = { roles: roles.optional(), daily: daily.optional() };

export const rules: Rule[] = [
  {
    paths: /^roles\.trust/,
    when: ({ roles, daily }) =>
      !daily &&
      !ROLES.filter((role) => roles?.[role])
        .slice(1)
        .some((role) => CHECKING.includes(role)),
    reason: "no checking role is handed any work",
  },
  {
    paths: /^(roles\.trust|daily\.proof)/,
    when: ({ roles, daily }) => daily !== undefined && !roles?.dissenter,
    reason: "nobody holds the role of dissenter",
  },
];

import { z } from "zod";
import { CHECKING, ROLES, type Role } from "../../records/curators/role-record.js";
import { amount, label } from "../fields.js";
import type { Rule } from "../inert-rules.js";

/** Names of agents, or of whole groups. */
const holders = z.union([label, z.array(label).min(1)]).optional();

const roles = z
  .strictObject({
    ...(Object.fromEntries(ROLES.map((role) => [role, holders])) as Record<Role, typeof holders>),
    trust: amount.default(1),
  })
  .refine((given) => ROLES.some((role) => given[role]), "needs a role, such as scout: NAME");

export const sections = { roles: roles.optional() };

export const rules: Rule[] = [
  {
    paths: /^roles\.trust/,
    when: ({ roles }) =>
      !ROLES.filter((role) => roles?.[role])
        .slice(1)
        .some((role) => CHECKING.includes(role)),
    reason: "no checking role is handed any work",
  },
];

import { list } from "../../dist/commands/list/list.js";
import { groupBy } from "../../dist/kernel/groups.js";
import { code, page, table } from "./markdown.js";

const INTRODUCTION = `Every metric that a row of a summary can hold, by the group that a scenario's \`measures\` names. The name is
what files and scripts use, and the label what tables and figures show. [Measures](../methods/measures.md) gives the formulas.`;

export async function metricsPage() {
  const groups = await list("measures");
  const sections = groupBy(await list("metrics"), ({ group }) => group).map((metrics) => {
    const [{ group }] = metrics;
    const about = groups.find(({ name }) => name === group)?.description;
    const rows = metrics.map(({ name, title, description, auditOnly }) => [
      code(name),
      title,
      auditOnly && about ? `${description}. Only from \`audit\`` : description,
    ]);
    return [`## ${code(group)}`, `${about ?? "Only from `audit`"}.`, table(["name", "label", "meaning"], rows)];
  });
  return page("Metrics", INTRODUCTION, sections);
}

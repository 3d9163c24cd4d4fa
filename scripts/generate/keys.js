import { list } from "../../dist/commands/list/list.js";
import { code, page, table } from "./markdown.js";

const INTRODUCTION = `Every key that a [scenario](scenarios.md) may hold. \`[]\` stands for a list's entry, and \`NAME\` for a name or
path of your choosing. A section without a default is off until you write it; \`{}\` turns it on with its keys' defaults.
The label is what tables and figures call the key.
[The manual's pages](../README.md) explain the mechanisms behind the keys.`;

function flow(value) {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key}: ${flow(inner)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}

const typeText = (type) => type.replace(/[\w-]+( \| [\w-]+)+/g, (choices) => choices.split(" | ").map(code).join(", "));

function keyTable(keys) {
  const rows = keys.map(({ path, title, type, default: usual, description }) => [
    code(path),
    title,
    typeText(type),
    usual === null ? "" : code(flow(usual)),
    description,
  ]);
  return table(["key", "label", "takes", "default", "meaning"], rows);
}

export async function keysPage() {
  const keys = await list("keys");
  const tops = keys.filter(({ path }) => /^\w+$/.test(path));
  const sections = tops.map(({ path }) => [path, keys.filter((key) => /^\w+/.exec(key.path)[0] === path)]);
  // A long list of choices would widen every row of a shared table.
  const apart = (own) => own.length > 1 || own[0].type.length > 120;
  const plain = sections.flatMap(([, own]) => (apart(own) ? [] : own));
  const tables = sections.flatMap(([path, own]) => (apart(own) ? [`## ${code(path)}`, keyTable(own)] : []));
  return page("Scenario keys", INTRODUCTION, "## Single keys", keyTable(plain), tables);
}

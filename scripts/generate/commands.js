import { createProgram } from "../../dist/cli/program.js";
import { COMMANDS } from "../../dist/commands/commands.js";
import { tablesOf } from "../../dist/commands/definition.js";
import { LOG_OPTIONS } from "../../dist/commands/shared-options.js";
import { capitalised } from "../../dist/report/labels.js";
import { code, page, table } from "./markdown.js";

const INTRODUCTION = `Each command is also a function of [the library](library.md). \`dissensus COMMAND --help\` prints the same
as this page, and [Results](results.md) describes what the commands print and store.`;

/** An option is listed once, ahead of the commands, if so many of them take it in the same words. */
const LEAST_SHARERS = 3;
const HEADER = ["option", "in scripts", "meaning"];

const readsLogs = ([flag, name]) =>
  Object.entries(LOG_OPTIONS).some(([own, spec]) => code(own) === name && code(spec.flag) === flag);

function optionRows({ options }, definition) {
  return options.map(({ flags, description, mandatory, argChoices }) => {
    const [name] = Object.entries(definition.options).find(([, { flag }]) => flag === flags) ?? [];
    const choices = argChoices && !flags.startsWith("--csv") && `One of ${argChoices.map(code).join(", ")}`;
    const meaning = [description, choices, mandatory && "Required"].filter(Boolean).join(". ");
    return [code(flags), name ? code(name) : "", meaning];
  });
}

export function commandsPage() {
  const { commands } = createProgram();
  const all = Object.entries(COMMANDS).map(([inScripts, definition]) => {
    const command = commands.find((own) => own.name() === definition.name);
    return { ...definition, inScripts, tables: tablesOf(definition), rows: optionRows(command, definition) };
  });
  const isShared = (row) => all.filter(({ rows }) => rows.some((own) => `${own}` === `${row}`)).length >= LEAST_SHARERS;
  const shared = [...new Map(all.flatMap(({ rows }) => rows.filter(isShared)).map((row) => [`${row}`, row])).values()];
  const sectionOf = ({ name, summary, arguments: given, examples, tables, rows }) => [
    `## ${code(name)}`,
    `${capitalised(summary)}: ${code(["dissensus", name, ...given.map(([syntax]) => syntax)].join(" "))}`,
    table(HEADER, [
      ...given.map(([syntax, help]) => [code(syntax), "", help]),
      ...rows.filter((row) => !isShared(row)),
    ]),
    [
      ["Shared options", rows.filter(isShared).map(([flags]) => flags.replace(/ .*`/, "`"))],
      ["Tables", tables.map(code)],
      ...examples.map((example) => ["Example", [code(example)]]),
    ]
      .flatMap(([what, items]) => (items.length > 0 ? `- ${what}: ${items.join(", ")}` : []))
      .join("\n"),
  ];
  return page(
    "Commands",
    INTRODUCTION,
    table(
      ["command", "function", "gives"],
      all.map(({ name, inScripts, summary }) => [`[${code(name)}](#${name})`, code(inScripts), capitalised(summary)]),
    ),
    "## Shared options",
    table(
      HEADER,
      shared.filter((row) => !readsLogs(row)),
    ),
    "The commands that [read logs](logs.md) share these:",
    table(HEADER, shared.filter(readsLogs)),
    all.map(sectionOf),
  );
}

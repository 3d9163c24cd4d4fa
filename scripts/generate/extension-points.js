// The built-in extensions, and what each kind is handed, from the types and comments of the source.
// It reads declarations line by line, which the formatter makes safe: a member starts two spaces in.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { list } from "../../dist/commands/list/list.js";
import { groupBy } from "../../dist/kernel/groups.js";
import { page, table } from "./markdown.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** What each kind of extension is handed. The types that their fields name are listed too. */
const GIVEN = {
  update: ["UpdateContext", "UpdateView", "Statement", "Revision", "Draw"],
  gate: ["GateContext", "ClaimView", "Draw"],
  topology: ["TopologyContext", "Draw", "TurnView"],
  protocol: ["ProtocolContext", "ComparatorView", "Decision", "Oracle"],
  strategy: ["StrategyContext", "Verdicts"],
  measure: ["Layout", "TaskRecord"],
  outcome: ["Layout", "TaskRecord"],
  test: ["StudyDesign"],
  condition: ["Domain"],
  detector: ["Layout", "TaskRecord", "Filed"],
  mechanism: ["MechanismContext", "Task", "RoundState", "Key"],
};

/** Types that have a page of their own, or that an extension only passes on. */
const ELSEWHERE = new Set(["Scenario", "Registry", "Extension"]);

const DECLARATION =
  /^(\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(?:export )?(?:interface|class) (\w+)([^{]*)\{\n([\s\S]*?)^\}/gm;
const MEMBER = /^(?: {2}(\/\*\*(?:(?!\*\/)[\s\S])*\*\/)\n)? {2}(\w.*(?:\n {2}[ )}>].*)*)/gm;

const prose = (comment = "") =>
  comment
    .replace(/^\/\*\*|\*\/\s*$|^\s*\* ?/gm, "")
    .replace(/\s+/g, " ")
    .trim();

/** A member's name with its arguments, and its type, without any body or initial value. */
function member(code, about, inClass) {
  const whole = (inClass ? code.split(/ \{\n/)[0] : code).replace(/\/\*\*[\s\S]*?\*\/|readonly |^get /g, "");
  const line = whole.replace(/\s+/g, " ").replace(/\( /g, "(").replace(/,? \)/g, ")").replace(/;$/, "");
  const [, name, type] = line.match(/^(\w+\??(?:<.*>)?\(.*?\)): (.*)$/) ?? line.match(/^(\w+\??)(?::| =) (.*)$/) ?? [];
  if (!name) throw new Error(`cannot read the member "${line}"`);
  return { name, type: /^-?\d/.test(type) ? "number" : type.split(" = ")[0], about };
}

/** Every interface and class of the source, by file and name, with the files from which each file imports names. */
function readSource() {
  const files = new Map();
  for (const name of readdirSync(join(ROOT, "src"), { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const file = join(ROOT, "src", name);
    const text = readFileSync(file, "utf8");
    const imports = new Map();
    for (const [, list, from] of text.matchAll(/^(?:import|export) (?:type )?\{([^}]*)\} from "(\.[^"]*)\.js"/gm)) {
      for (const [, original, alias] of list.matchAll(/(?:type )?(\w+)(?: as (\w+))?/g))
        imports.set(alias ?? original, [resolve(dirname(file), `${from}.ts`), original]);
    }
    const types = new Map();
    for (const [code, comment, type, heritage, body] of text.matchAll(DECLARATION)) {
      const inClass = code.includes(`class ${type}`);
      types.set(type, { file, name: type, about: prose(comment), heritage, body, inClass });
    }
    files.set(file, { imports, types });
  }
  return files;
}

export async function extensionPointsPage() {
  const files = readSource();
  const extend = join(ROOT, "src/extend.ts");
  const find = (file, name) => {
    const { types, imports } = files.get(file);
    return types.get(name) ?? (imports.has(name) ? find(...imports.get(name)) : undefined);
  };
  // A type goes by the name under which `dissensus/extend` exports it.
  const exported = new Map([...files.get(extend).imports.keys()].map((name) => [find(extend, name), name]));
  const nameOf = (type) => exported.get(type) ?? type.name;
  const link = (type) => `[\`${nameOf(type)}\`](#${nameOf(type).toLowerCase()})`;
  const named = (file, code) =>
    [...code.matchAll(/\b[A-Z]\w*/g)].flatMap(([name]) => (ELSEWHERE.has(name) ? [] : (find(file, name) ?? [])));

  const listed = new Set(Object.values(GIVEN).flatMap((names) => names.map((name) => find(extend, name))));
  const sections = [];
  // The loop also visits the types that it adds.
  for (const type of listed) {
    const rows = [...type.body.matchAll(MEMBER)]
      .filter(([, , code]) => !/^(private|protected|static|constructor)\b/.test(code))
      .map(([, comment, code]) => member(code, prose(comment), type.inClass))
      .map((field) => {
        const inner = named(type.file, field.type);
        for (const one of inner) listed.add(one);
        const shown = inner.length === 1 && field.type === inner[0].name ? link(inner[0]) : `\`${field.type}\``;
        return [`\`${field.name}\``, shown, field.about];
      });
    const parents = type.inClass ? [] : named(type.file, type.heritage);
    for (const parent of parents) listed.add(parent);
    const inherited = type.heritage.includes("Pick<") ? "some" : "all";
    const about = [
      type.about,
      ...parents.map((parent) => `It also has ${inherited} of the fields of ${link(parent)}.`),
    ];
    const parts = [`## ${nameOf(type)}`, about.join(" ").trim(), table(["field", "type", "is"], rows)];
    sections.push(parts.filter(Boolean).join("\n\n"));
  }
  const kinds = Object.entries(GIVEN).map(([kind, names]) => [
    `\`${kind}\``,
    names.map((name) => link(find(extend, name))).join(", "),
  ]);
  const builtIn = groupBy(await list("extensions"), ({ kind }) => kind).map((own) => [
    `### \`${own[0].kind}\``,
    table(
      ["name", "what it does"],
      own.map(({ name, description }) => [`\`${name}\``, description]),
    ),
  ]);
  return page(
    "Extension points",
    `The kinds of part that [you can write](extending.md), the built-in ones of each kind, and the fields of all that a part
is handed. Agents, options and claims are numbered from 0, and −1 stands for no answer. "Agent by option" means one flat
array, read at \`agent * options + option\`. A \`Scenario\` has [the scenario's keys](keys.md).`,
    table(["kind", "is given"], kinds),
    "## Built-in parts",
    builtIn,
    sections,
  );
}

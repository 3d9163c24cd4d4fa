import { InputError } from "../../kernel/input-error.js";
import { escaped } from "../../report/html/markup.js";
import { placeOf } from "../../report/verdicts.js";
import type { VerdictRow } from "./verdicts.js";

function quoted(text: string): string {
  return `"${escaped(text)}"`;
}

/** One test case for each verdict. Repeated names are numbered, since CI servers show only one case of a name. */
export function junitXml(verdicts: readonly VerdictRow[]): string {
  if (verdicts.length === 0) throw new InputError("a map expects no verdict, so it has no JUnit report");
  const taken = new Set<string>();
  const cases = verdicts.map((row) => {
    const named = (name: string): string => `classname=${quoted(placeOf(row))} name=${quoted(name)}`;
    let names = named(row.condition);
    for (let repeat = 2; taken.has(names); repeat++) names = named(`${row.condition} (${repeat})`);
    taken.add(names);
    const failure = row.passed
      ? ""
      : `<failure message=${quoted(`expected ${row.expected}, found ${row.verdict}: ${row.reason}`)}/>`;
    return `  <testcase ${names}>${failure}</testcase>`;
  });
  const counts = `tests="${verdicts.length}" failures="${verdicts.filter(({ passed }) => !passed).length}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuite name="dissensus check" ${counts}>`,
    ...cases,
    "</testsuite>",
    "",
  ].join("\n");
}

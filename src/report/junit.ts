import type { CheckResult } from "../study/check.js";
import { placeOf } from "./check.js";
import { printable } from "./text.js";

function quoted(text: string): string {
  return `"${printable(text).replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
}

/** One test case for each verdict. */
export function junitXml(result: CheckResult): string {
  const { verdicts } = result.toJSON();
  const cases = verdicts.map((row) => {
    const failure = row.passed
      ? ""
      : `<failure message=${quoted(`expected ${row.expected}, found ${row.verdict}: ${row.reason}`)}/>`;
    return `  <testcase classname=${quoted(placeOf(row))} name=${quoted(row.condition)}>${failure}</testcase>`;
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

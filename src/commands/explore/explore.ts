import { basename } from "node:path";
import { InputError } from "../../kernel/input-error.js";
import { Labels } from "../../report/labels.js";
import { checkNewFile, writeNewFile } from "../../runner/new-file.js";
import { VERSION } from "../../runner/version.js";
import { shippedScenarios } from "../../scenario/load.js";
import type { ScenarioSource, StudyOptions } from "../../session/options.js";
import { overridesOf, setUp } from "../../session/setup.js";
import { checkRun } from "../run/questions.js";
import { explorerHtml } from "./html.js";

export interface ExploreOptions extends Pick<StudyOptions, "set" | "seed" | "replicates" | "modules"> {
  /** A new file. */
  out: string;
}

export interface ExploreResult {
  page: string;
  bytes: number;
}

export async function explore(scenario: ScenarioSource, options: ExploreOptions): Promise<ExploreResult> {
  const { out, modules = [] } = options;
  if (typeof out !== "string" || out === "") throw new InputError("out must name a new file for the page");
  if (modules.length > 0) {
    throw new InputError("a page holds only the built-in parts, and cannot bundle a module. Use run with --module");
  }
  checkNewFile(out);
  const { written, design } = await setUp(scenario, options, { uses: () => ({ onlyMeasures: true }), check: checkRun });
  const { origin = "scenario.yaml", input } = written;
  const shipped = shippedScenarios().includes(origin);
  const { description = "" } = design.resolved;
  const labels = new Labels({ scenarios: [design.resolved] });
  const name = labels.title("title") ?? labels.scenarioName ?? basename(origin);
  const html = explorerHtml({
    ...{ name, description, input, shipped, version: VERSION },
    // The page is for sending on, so it names none of the author's folders.
    file: shipped ? origin : basename(origin),
    set: overridesOf(options).set,
  });
  writeNewFile(out, html);
  return { page: out, bytes: Buffer.byteLength(html) };
}

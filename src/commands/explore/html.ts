import { createHash } from "node:crypto";
import { element } from "../../report/html/markup.js";
import { explorerFile } from "../../runner/explorer-files.js";
import type { Tree } from "../../scenario/override.js";

/** The scenario that a page holds. */
export interface Embedded {
  /** The page's heading. */
  readonly name: string;
  readonly description: string;
  /** As it was written, and the overrides that `explore` was given. */
  readonly input: Tree;
  readonly set: Tree;
  /** What a command calls it. */
  readonly file: string;
  readonly shipped: boolean;
  readonly version: string;
}

/** What the page's script reads from the element `held`. */
export interface Held {
  readonly scenario: Embedded;
  /** The source of its threads. */
  readonly engine: string;
  readonly licences: string;
}

/** Its policy lets only its own script and style apply, and lets nothing reach the network. */
export function explorerHtml(scenario: Embedded): string {
  const [script, style] = [explorerFile("page.js"), explorerFile("page.css")];
  const held: Held = { scenario, engine: explorerFile("engine.js"), licences: explorerFile("LICENSES.txt") };
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; worker-src blob:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${element("title", `${scenario.name}: dissensus explorer`)}
<style>${style}</style>
</head>
<body>
<noscript>This page simulates in your browser, and so needs JavaScript.</noscript>
<script type="application/json" id="held">${JSON.stringify(held).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

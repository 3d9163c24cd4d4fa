import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { explore, run } from "dissensus";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { executablePath, finished, lacksChromium, triple, valuesIn } from "./support.ts";

const JURY = { replicates: 4, tasks: { count: 50 }, agents: [{ count: 5 }], measures: ["accuracy"] };
const paired = { "names.team": ["small", "large"], "agents.0.count": [5, 15], correlation: [0, 0.8] };

describe.skipIf(lacksChromium)("paired values in Chromium (skipped where there is none)", () => {
  let [root, browser, page] = [];

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "dissensus-"));
    const { chromium } = await import("playwright-core");
    const out = join(root, "page.html");
    await explore({ ...JURY, sweep: { paired }, labels: { title: "Juries" } }, { out });
    browser = await chromium.launch({ executablePath });
    page = await browser.newPage();
    await page.goto(`${pathToFileURL(out)}#sweep.0=1&correlation=0.1&pin=sweep.0%3D1&curve=sweep.0`);
    await finished(page);
  }, 120_000);

  afterAll(async () => {
    await browser?.close();
    rmSync(root, { recursive: true });
  });

  test("a pin is labelled with the value that its level gave it", async () => {
    expect(await page.textContent(".estimate .figure")).toMatch(/Pin 1, team: large; correlation of errors: 0\.8/i);
    expect(await page.textContent("h1")).toBe("Juries");
  });

  test("a curve over paired values keeps a control that was moved", async () => {
    const { summary } = await run({ ...JURY, agents: [{ count: 15 }], correlation: 0.1 }, { workers: 1 });
    const row = summary.objects().find(({ metric, agent }) => metric === "accuracy" && agent === null);
    expect((await valuesIn(page, "point"))[1]).toEqual(triple(row));
  });
});

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { calibrate, explore, exportLogs, run } from "dissensus";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { commandIn, executablePath, finished, inShell, lacksChromium, lastRows, triple, valuesIn } from "./support.ts";

const HOSTILE = `</script><!--<script><img src=x onerror="document.title='run'">'$(exit 1)\u00a0`;

describe.skipIf(lacksChromium)("in Chromium (skipped where there is none)", () => {
  const complaints = [];
  let [root, browser, page, made] = [undefined, undefined, undefined, 0];

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "dissensus-"));
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath });
    page = await browser.newPage({ viewport: { width: 360, height: 640 }, offline: true });
    // A breach of the page's policy is reported on the console.
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", ({ message }) => complaints.push(message));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || complaints.push(request.url()));
  });

  afterEach(() => expect(complaints.splice(0)).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    if (root) rmSync(root, { recursive: true });
  });

  async function open(scenario, options, fragment = "") {
    const { page: file } = await explore(scenario, { out: join(root, `${made++}.html`), ...options });
    await page.goto(`${pathToFileURL(file)}#${fragment}`);
  }

  async function saved(button) {
    const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return download.path();
  }

  /** A browser's logarithms may differ from Node's in the last bit. Counts do not, and so neither does an accuracy. */
  function expectSame(shown, rows) {
    const near = (value) => (value === null ? null : expect.closeTo(value, 11));
    expect(rows.length).toBeGreaterThan(0);
    expect(shown).toEqual(rows.map((row) => triple(row).map(near)));
    for (const [k, { metric, estimate }] of rows.entries())
      if (metric === "accuracy") expect(shown[k][0]).toBe(estimate);
  }

  async function expectCommandAgrees() {
    await finished(page);
    const { halfLife: _, ...readings } = await valuesIn(page, "reading");
    const { summary } = await inShell(await commandIn(page, "current"), root);
    expectSame(Object.values(readings), lastRows(summary));
    return readings;
  }

  const field = (id) => page.locator(`[name="${id}"]`);
  const beside = (id) => page.textContent(`[data-control="${id}"] .message`);

  test("a sweep's axes are the first controls and the first curve, and a moved control changes the numbers", async () => {
    await open("jury-size", { replicates: 8 });
    const before = await expectCommandAgrees();
    const { summary } = (await run("jury-size", { replicates: 8, workers: 1 })).toJSON();
    const rows = summary.filter(({ metric, cell }) => metric === "accuracy" && cell.correlation === 0.3);
    expectSame(Object.values(await valuesIn(page, "point")), rows);
    const curve = await inShell(await commandIn(page, "curve"), root);
    expect(curve.summary.filter(({ metric }) => metric === "accuracy").map(triple)).toEqual(rows.map(triple));

    await page.click("text=Pin to compare");
    await page.focus('[data-control="correlation"] [type=range]');
    await page.keyboard.press("Home");
    const after = await expectCommandAgrees();
    expect(after["accuracy:accuracy"][0]).toBeGreaterThan(before["accuracy:accuracy"][2]);
    expect(await page.textContent(".pins")).toContain(before["accuracy:accuracy"][0].toFixed(3));
    expect(new URL(page.url()).hash).toBe("#correlation=0&pin=");
    const scenario = await saved(page.getByText("Save scenario"));
    expectSame(Object.values(after), lastRows((await run(scenario, { workers: 1 })).toJSON().summary));

    await field("agents.0.accuracy").fill("1.5");
    await finished(page);
    expect(await beside("agents.0.accuracy")).toBe("agents.0.accuracy: must be below 1, not 1.5");
    expect(await page.textContent("#status")).toContain("last good result");
    expect(await valuesIn(page, "reading")).toEqual(after);
  });

  test("a found control applies, and a task's steps are those of replay", async () => {
    await open("deliberation", { replicates: 4, set: { "tasks.count": 50 } }, "curve=&task=1.0.3");
    await page.fill("[type=search]", "discussion.loss");
    await field("discussion.loss").fill("0.25");
    await expectCommandAgrees();
    await page.waitForSelector("#task .graph:not(.stale *)");
    expect(await commandIn(page, "replay")).toContain("--set discussion.loss=0.25 --replicate 1 --task 3");
    const { task, claims, events } = await inShell(await commandIn(page, "replay"), root);
    const first = events.filter(({ kind, turn }) => kind === "stance" && turn === 0);
    expect(await page.locator(".graph g text").allTextContents()).toEqual(first.map(({ stance }) => `${stance}`));
    await page.focus("#task [type=range]");
    await page.keyboard.press("End");
    expect(await page.textContent(".story")).toContain(`The group gives option ${task[0].answer}.`);
    const stops = await page.$$eval(".claims tbody tr", (rows) =>
      rows.map((row) => row.querySelector(".stopped")?.cellIndex),
    );
    expect(stops.map((column) => ["agenda", "review", "aggregation"][column - 1] ?? null)).toEqual(
      claims.map(({ gate }) => gate),
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  });

  test("half-lives are those of half-life", async () => {
    await open("gamed-gates", { replicates: 6, set: { rounds: 12, "adaptation.rate": 0.3 } });
    await finished(page);
    const { halfLife } = await inShell(await commandIn(page, "curve"), root);
    expect(halfLife.map(({ status }) => status === "reached")).toEqual([true, false]);
    expectSame(Object.values(await valuesIn(page, "point")), halfLife);
    expect(await page.textContent("#rounds svg")).toContain(`half-life ${halfLife[0].estimate.toFixed(2)}`);
    await page.selectOption("#show", "transmission:selectivity:review");
    await page.waitForSelector("[data-command=current] pre:has-text('dissensus run')", { state: "attached" });
    await expectCommandAgrees();
  });

  test("a calibrated scenario's forecast is that of run", async () => {
    const set = { "tasks.count": 150, "agents.0.count": 3 };
    const [logs, out] = [join(root, "logs"), join(root, "fitted.yaml")];
    await exportLogs("jury", { replicates: 1, set, out: logs, workers: 1 });
    await calibrate(join(logs, "answers.csv"), { out, draws: 4, workers: 1 });
    await open(out, { replicates: 4, set: { "tasks.count": 100 } }, "curve=");
    await expectCommandAgrees();
    expect(await page.textContent(".estimate")).toContain("the pilot's sampling error");
  });

  test("it takes input while it runs, and gives up the old work", async () => {
    // This much would take minutes.
    await open("jury", { replicates: 1e6, set: { "tasks.count": 100 } }, "curve=");
    await page.waitForSelector("#status:has-text('so far')");
    await page.fill("[type=search]", "replicates");
    await page.waitForSelector('[data-control="seed"]', { state: "detached" });
    expect(await page.textContent("#status")).toMatch(/of 1,000,000 replicates so far/);
    await field("replicates").fill("0");
    await finished(page);
    expect(await page.textContent("#status")).toMatch(/last good result, from only [\d,]+ of its 1,000,000 replicates/);
    await field("replicates").fill("5");
    await finished(page);
    expect(await page.textContent("#status")).toBe("Final, from 5 replicates");
  });

  test("text from the scenario and the link stays text, and a link cannot ask for too much", async () => {
    const scenario = { name: HOSTILE, description: HOSTILE, labels: { "agents.0.family": HOSTILE }, seed: HOSTILE };
    const file = join(root, "it's $HOME.yaml");
    const agents = [{ name: HOSTILE, count: 3 }];
    writeFileSync(file, JSON.stringify({ ...scenario, agents, replicates: 4, measures: ["accuracy"] }));
    await open(
      file,
      {},
      `${new URLSearchParams({ "agents.0.family": JSON.stringify(HOSTILE), seed: JSON.stringify(`${HOSTILE}!`), curve: "" })}`,
    );
    await expectCommandAgrees();
    expect(await page.textContent("h1")).toBe(HOSTILE);
    const figure = readFileSync(await saved(page.getByText("Save figure").first()), "utf8");
    const parsed = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.textContent;
    expect(await page.evaluate(parsed, figure)).toMatch(/^\s*Simulated .*Now, <\/script><!--/s);

    const refusals = [
      [HOSTILE, HOSTILE, /img/],
      ["sweep.seed", "{from: 1, to: 999999, step: 1}", /a page cannot change it/],
      ["replicates", "1000000000", /too much work for a page/],
    ];
    for (const [id, text, message] of refusals) {
      await page.goto(`${page.url().split("#")[0]}#${new URLSearchParams([[id, text]])}`);
      await expect
        .poll(() => page.locator(".control .fault").allTextContents(), { timeout: 30_000 })
        .toEqual([expect.stringMatching(message)]);
    }
    expect(await page.locator("img, script").count()).toBe(2);
    expect(await page.title()).toBe(`${HOSTILE}: dissensus explorer`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  });
});

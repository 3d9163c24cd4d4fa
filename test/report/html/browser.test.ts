import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { report } from "dissensus";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HOSTILE, hostileFolders } from "./folders.ts";

const { DISSENSUS_CHROMIUM, DISSENSUS_REQUIRE_CHROMIUM, PATH = "" } = process.env;
const onPath = (name) => PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath = DISSENSUS_CHROMIUM ?? ["chromium", "chromium-browser"].flatMap(onPath).find(existsSync);

describe.skipIf(!executablePath && !DISSENSUS_REQUIRE_CHROMIUM)("in Chromium (skipped where there is none)", () => {
  const requests = [];
  const reports = [];
  let root: string;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    expect(executablePath, "chromium on PATH, or its path in DISSENSUS_CHROMIUM").toBeDefined();
    root = mkdtempSync(join(tmpdir(), "dissensus-"));
    for (const folder of await hostileFolders(root)) reports.push(await report(folder));
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath });
    // Without the page's own policy, so that the escaping alone is on trial.
    page = await browser.newPage({ viewport: { width: 360, height: 640 }, bypassCSP: true, offline: true });
    page.on("request", (request) => requests.push(request.url()));
  });

  afterAll(async () => {
    await browser?.close();
    if (root) rmSync(root, { recursive: true });
  });

  /** Runs in the page. */
  function survey() {
    const charts = [...document.querySelectorAll("figure svg")].filter((svg) => svg.checkVisibility());
    const texts = charts.flatMap((svg) => [...svg.querySelectorAll("text")].map((text) => [text, svg]));
    const outside = (inner, outer) =>
      inner.left < outer.left - 1 || inner.right > outer.right + 1 || inner.bottom > outer.bottom + 1;
    return {
      title: document.title,
      text: document.body.textContent,
      active: document.querySelectorAll("script, img, iframe, link, [onerror], a:not([download])").length,
      overflow: document.documentElement.scrollWidth - innerWidth,
      charts: charts.length,
      clipped: texts
        .filter(([text, svg]) => outside(text.getBoundingClientRect(), svg.getBoundingClientRect()))
        .map(([text]) => text.textContent),
      smallest: Math.min(
        99,
        ...texts.map(([text]) => Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a),
      ),
    };
  }

  test("each page asks for nothing, keeps names as text, and fits a phone and paper", async () => {
    for (const { page: file, figures } of reports) {
      const url = pathToFileURL(file).href;
      requests.length = 0;
      await page.goto(url);
      for (const [media, width] of [
        ["screen", 360],
        ["print", 700],
      ]) {
        await page.setViewportSize({ width, height: 640 });
        await page.emulateMedia({ media });
        const { title, text, smallest, ...seen } = await page.evaluate(survey);
        expect(seen, `${file} at ${width}`).toEqual({ active: 0, overflow: 0, charts: figures.length, clipped: [] });
        expect(title).toMatch(/^dissensus /);
        expect(text).toContain(HOSTILE);
        expect(smallest).toBeGreaterThanOrEqual(9.9);
      }
      expect(requests).toEqual([url]);
    }
  });

  test("each figure's file is well-formed SVG, with nothing active in it", async () => {
    const files = reports.flatMap(({ figures }) => figures);
    const kinds = files.map((file) => /^figure-\d+-([a-z-]+)\.svg$/.exec(basename(file))[1]);
    expect(kinds).toEqual(
      expect.arrayContaining(["sweep", "heat-map", "tracks", "loss-profile", "selectivity", "power", "calibration"]),
    );
    const parsed = await page.evaluate(
      (texts) =>
        texts.map((text) => {
          const svg = new DOMParser().parseFromString(text, "image/svg+xml");
          return [
            svg.documentElement instanceof SVGSVGElement,
            svg.querySelectorAll("parsererror, script, img").length,
          ];
        }),
      files.map((file) => readFileSync(file, "utf8")),
    );
    expect(parsed).toEqual(files.map(() => [true, 0]));
  });

  test("the link under a figure saves it", async () => {
    const [{ page: file, figures }] = reports;
    await page.emulateMedia({ media: "screen" });
    await page.goto(pathToFileURL(file).href);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("figure a")]);
    expect(download.suggestedFilename()).toBe(basename(figures[0]));
    const saved = readFileSync(await download.path(), "utf8");
    expect(saved).toMatch(/^<svg.*<\/svg>$/s);
    expect(readFileSync(figures[0], "utf8")).toContain(saved);
  });
});

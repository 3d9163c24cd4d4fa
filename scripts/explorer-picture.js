// Makes docs/explorer.png. Usage: node scripts/explorer-picture.js [path of Chromium]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { explore } from "dissensus";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "dissensus-"));
const browser = await chromium.launch({ executablePath: process.argv[2] ?? "/usr/bin/chromium" });
try {
  const { page: file } = await explore("jury-size", { out: join(folder, "explorer.html") });
  const page = await browser.newPage({ viewport: { width: 1080, height: 1080 } });
  await page.goto(`${pathToFileURL(file)}#correlation=0.1&pin=&curve=agents.0.count&values=1,+3,+5,+9,+15,+21,+27`);
  await page.waitForSelector("body[data-state=finished]");
  await page.screenshot({ path: "docs/explorer.png" });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SHIPPED =
  /^(dist\/.+\.(c?js|css|d\.c?ts|txt)|scenarios\/.+\.(yaml|js)|(docs|results|scripts\/examples)\/.+|scenario\.schema\.json|package\.json|README\.md|CHANGELOG\.md|LICENSE)$/;

/** An installed package holds the product and all that its pages link to, and nothing else. Returns its files. */
export function checkContents(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => /\.\w+$|^LICENSE$/.test(file) && !file.startsWith("node_modules"))
    .sort();
  assert.deepEqual(
    files.filter((file) => !SHIPPED.test(file)),
    [],
    "files that should not ship",
  );
  assert.ok(files.includes("scenario.schema.json"), "the editors' schema is missing");
  const broken = files
    .filter((file) => file.endsWith(".md"))
    .flatMap((page) =>
      [...readFileSync(join(folder, page), "utf8").matchAll(/\]\((?!\w+:)([^)#\s]+)/g)]
        .filter(([, link]) => !existsSync(join(folder, dirname(page), link)))
        .map(([, link]) => `${page}: ${link}`),
    );
  assert.deepEqual(broken, [], "links to files that do not ship");
  // The hash in a chunk's name depends on where the package was built.
  return files.map((file) => file.replace(/^(dist\/bundle\/.+)-[A-Z\d]{8}\.js$/, "$1.js")).sort();
}

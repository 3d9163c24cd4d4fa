import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support.ts";

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join("docs", file))
    .sort(),
];

const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const proseOf = (page) => textOf(page).replace(FENCED, "");
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

export const blocksOf = (page) => [...textOf(page).matchAll(FENCED)].map(([, language, code]) => ({ language, code }));

export const inlineCommandsOf = (page) => captured(proseOf(page), /`(?:npx )?(dissensus [^`]+)`/g);

export const scriptsNamedIn = (page) => captured(textOf(page), /\b(scripts\/[\w/-]+\.[jt]s)\b/g);

export const relativeLinksOf = (page) =>
  captured(proseOf(page).replace(/`[^`\n]*`/g, ""), /\]\(([^)\s]+)\)/g).filter((link) => !/^https?:/.test(link));

/** As GitHub makes them. */
export const anchorsOf = (page) =>
  captured(proseOf(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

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

/** The pages that walk a reader through a job. */
export const isWalkThrough = (page) =>
  page.startsWith("docs/guide/") && blocksOf(page).some(({ language }) => language === "sh");

const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
export const proseOf = (page) => textOf(page).replace(FENCED, "");
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** A block has a `file` if it opens with that name in a comment, or if the words before it are "as `name`:". */
export const blocksOf = (page) =>
  [...textOf(page).matchAll(FENCED)].map(({ 1: language, 2: code, index, input }) => {
    const named =
      /^(?:#|\/\/) ([\w-]+\.(?:yaml|[jt]s))\b/.exec(code) ?? /\sas\s`([\w-]+\.\w+)`:\s+$/.exec(input.slice(0, index));
    return { language, code, file: named?.[1] };
  });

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

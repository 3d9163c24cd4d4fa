import type { z } from "zod";
import { InputError, type Path } from "../kernel/input-error.js";
import { suggest } from "../kernel/suggest.js";

type Issue = z.core.$ZodRawIssue | z.core.$ZodIssue;

const TYPES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a map of keys",
  record: "a map of keys",
};

/** Checks `input`, and throws its first fault in plain words. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: describe });
  if (result.success) return result.data;
  throw toError(likeliest(result.error.issues), []);
}

/**
 * Prefers an unknown key to other faults, since a misspelt key also makes the right one seem missing.
 * An unknown name in the same section comes first, since the key may belong to an extension that was not loaded.
 */
function likeliest(issues: z.core.$ZodIssue[]): z.core.$ZodIssue {
  const stray = issues.find(({ code }) => code === "unrecognized_keys");
  if (!stray) return issues[0];
  const isNameBeside = ({ code, path }: z.core.$ZodIssue): boolean =>
    code === "invalid_value" && path.slice(0, -1).join(".") === stray.path.join(".");
  return issues.find(isNameBeside) ?? stray;
}

function toError(issue: z.core.$ZodIssue, prefix: Path): InputError {
  const path = [...prefix, ...(issue.path as Path)];
  if (issue.code === "unrecognized_keys") return new InputError(issue.message, [...path, issue.keys[0]]);
  if (issue.code === "invalid_union") {
    // The form that the user meant is the one whose type fits.
    const fitting = issue.errors.filter(([first]) => first.code !== "invalid_type" || first.path.length > 0);
    if (fitting.length > 0) return misspeltKey(fitting, path) ?? toError(likeliest(fitting[0]), path);
  }
  return new InputError(issue.message, path);
}

/** A key that none of several forms knows is most likely a misspelling of one that some form finds missing. */
function misspeltKey(forms: z.core.$ZodIssue[][], path: Path): InputError | undefined {
  const unknown = forms.map((form) => form.flatMap((issue) => (issue.code === "unrecognized_keys" ? issue.keys : [])));
  const key = unknown[0].find((own) => unknown.every((keys) => keys.includes(own)));
  const missing = forms.flat().flatMap((issue) => issue.path.slice(0, 1).map(String));
  if (key === undefined || forms.length < 2 || missing.length === 0) return undefined;
  return new InputError(`unknown key${suggest(key, missing)}`, [...path, key]);
}

function describe(issue: Issue): string | undefined {
  const found = foundText(issue.input);
  switch (issue.code) {
    case "unrecognized_keys": {
      const nearest = suggest(issue.keys[0], Object.keys((issue as { inst?: z.ZodObject }).inst?.shape ?? {}));
      return `unknown key${nearest || ". If it belongs to your own extension, load that with --module"}`;
    }
    case "invalid_type":
      return `must be ${TYPES[issue.expected] ?? issue.expected}${found}`;
    case "invalid_union": {
      const forms = issue.errors.map(([first]) => (first.code === "invalid_type" ? TYPES[first.expected] : undefined));
      return `must be ${[...new Set(forms)].filter(Boolean).join(" or ")}${found}`;
    }
    case "invalid_value":
      return oneOf(issue.values, issue.input);
    case "too_small":
      if (issue.input === "") return "must not be empty";
      if (issue.origin === "array" || issue.origin === "string") return "has too few entries";
      return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}${found}`;
    case "too_big":
      if (issue.origin === "array") return "has too many entries";
      return `must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}${found}`;
    default:
      return undefined;
  }
}

export function oneOf(choices: readonly unknown[], input: unknown): string {
  return `must be one of ${choices.join(", ")}${foundText(input)}`;
}

function foundText(input: unknown): string {
  return input === undefined ? ", and is missing" : `, not ${show(input)}`;
}

function show(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value));
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

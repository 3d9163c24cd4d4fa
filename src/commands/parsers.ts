import { InputError } from "../kernel/input-error.js";

// Readers of flags' text that several commands share.

export function wholeNumber(text: string): number {
  if (text.trim() === "" || !Number.isInteger(Number(text))) throw new InputError("It must be a whole number.");
  return Number(text);
}

export function realNumber(text: string): number {
  if (text.trim() === "" || !Number.isFinite(Number(text))) throw new InputError("It must be a number.");
  return Number(text);
}

export function seedValue(text: string): number | string {
  return /^-?\d+$/.test(text) ? Number(text) : text;
}

/** For a flag that may be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** The two sides of `name=value`. `form` shows the user how to write it. */
export function assignment(text: string, form = "name=value"): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InputError(`Write it as ${form}.`);
  return [name.trim(), value.trim()];
}

/** `where` names the flag in an error. */
export async function yamlValue(text: string, where: string): Promise<unknown> {
  const { readYaml } = await import("../scenario/yaml.js");
  try {
    return readYaml(text).data;
  } catch (error) {
    throw new InputError(`${where}: ${(error as Error).message}`);
  }
}

export async function overrides(settings: readonly string[] = []): Promise<Record<string, unknown>> {
  const entries: [string, unknown][] = [];
  for (const setting of settings) {
    const [, path, value] = /^([^=]+)=(.+)$/s.exec(setting) ?? [];
    if (!path) throw new InputError(`--set ${setting}: write it as path=value`);
    entries.push([path.trim(), await yamlValue(value, `--set ${setting}`)]);
  }
  return Object.fromEntries(entries);
}

/** The names in one use of an option, after those of its earlier uses. */
export function commaSeparated(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

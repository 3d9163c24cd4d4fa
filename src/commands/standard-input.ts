import { buffer } from "node:stream/consumers";
import { InputError } from "../kernel/input-error.js";

/** A command line's scenario, or list of them, with the one on standard input in the place of `-`. */
export async function withPiped(given: unknown): Promise<unknown> {
  const all = [given].flat();
  const at = all.indexOf("-");
  if (at < 0) return given;
  if (all.lastIndexOf("-") !== at) throw new InputError('"-" is given twice, but standard input holds one scenario');
  const text = await pipedText();
  const scenario = (await import("../scenario/load.js")).pipedScenario(text);
  return all.length === 1 ? scenario : all.with(at, scenario);
}

async function pipedText(): Promise<string> {
  const refusal = (cause: string): InputError => new InputError(`"-" reads a scenario from standard input, ${cause}`);
  if (process.stdin.isTTY) throw refusal("which is a terminal. Pipe the scenario in, or add < FILE");
  const text = await buffer(process.stdin)
    .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    .catch((error: Error) => {
      throw refusal(`which cannot be read: ${error.message}`);
    });
  if (text.trim() === "") throw refusal("which is empty");
  return text;
}

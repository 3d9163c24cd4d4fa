import { InputError } from "./input-error.js";

/** A fault that already names the extension behind it, so that another which called it is not blamed as well. */
export class ExtensionFault extends InputError {}

/** What an extension threw, as opposed to a wrong value that it gave. A run can survive a few of these. */
class ExtensionThrow extends ExtensionFault {}

/** Whether an extension gave or wrote something that its kind does not allow. */
export function isBreach(error: unknown): boolean {
  return error instanceof ExtensionFault && !(error instanceof ExtensionThrow);
}

/** A value from a user's code, as a message can show it. */
function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Promise) return "a promise (it must not be async)";
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `a list of ${(value as unknown[]).length}`;
  return `{ ${Object.keys(value).slice(0, 8).join(", ")} }`;
}

/** Checks on what one user's extension does. Each failure is an `InputError` that names the extension. */
export class ExtensionChecks {
  constructor(private readonly extension: { readonly kind: string; readonly name: string }) {}

  /** The error to throw. `problem` follows `the gate "mine": `. */
  fault(problem: string): InputError {
    return new ExtensionFault(`the ${this.extension.kind} "${this.extension.name}": ${problem}`);
  }

  /** Stops unless `holds`, as in `expect(Number.isFinite(p), "p", "a number", p)`. */
  expect(holds: unknown, what: string, wanted: string, value: unknown): void {
    if (!holds) throw this.fault(`${what} must be ${wanted}, but is ${shown(value)}`);
  }

  /** Calls the extension's `method` through `action`, and names the extension in whatever it throws. */
  call<Result>(method: string, action: () => Result): Result {
    let result: Result;
    try {
      result = action();
    } catch (error) {
      throw this.named(method, error);
    }
    if (!(result instanceof Promise)) return result;
    // Nothing waits for it, so its failure would otherwise end the process before this error is reported.
    result.catch(() => {});
    throw this.fault(`${method} must not be async`);
  }

  /** Stops unless `value` is an object that has each of the `required` methods, and no `optional` one of another type. */
  methods(what: string, value: unknown, required: readonly string[], optional: readonly string[] = []): void {
    const wanted = required.length > 0 ? `an object with ${required.join(" and ")}` : "an object";
    this.expect(typeof value === "object" && value !== null, what, wanted, value);
    for (const name of [...required, ...optional]) {
      const method = (value as Record<string, unknown>)[name];
      const absent = method === undefined && optional.includes(name);
      this.expect(absent || typeof method === "function", `${name}, in ${what},`, "a function", method);
    }
  }

  private named(method: string, error: unknown): InputError {
    if (error instanceof ExtensionFault) return error;
    // By name, since the class that a module imports is not the one in the command's bundle.
    if (error instanceof Error && error.name === "InputError") {
      return new ExtensionFault(this.fault(error.message).message, (error as InputError).path);
    }
    const thrown = error instanceof Error ? error : shown(error);
    const fault = new ExtensionThrow(this.fault(`${method} threw ${thrown}`).message);
    fault.cause = error;
    return fault;
  }
}

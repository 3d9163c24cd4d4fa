import { InputError, OptionError, type Path } from "../kernel/input-error.js";
import { type Change, startsWith } from "./idle.js";
import type { Source } from "./load.js";
import { longhand, type Tree, valueAt } from "./override.js";

// Says where a scenario's fault comes from: a line of its text, or an option of the call.

/** The overrides of a call. */
export interface Overrides {
  readonly set: Tree;
  /** By path: the option that gave it, where that was not `set`. */
  readonly givenBy?: Readonly<Record<string, string>>;
}

/** A fault at a key that no override wrote, though one may have caused it. */
class KeyFault extends InputError {
  /** The same fault, for a message that starts with an option. */
  readonly asEffect: string;

  constructor(source: Source, at: Path, dotted: string, cause: string) {
    const line = source.lineOf(at);
    const place = line && `${source.piped ? "standard input" : source.origin}, line ${line}`;
    super(`${place ? `${place}: ` : ""}${dotted}: ${cause}`);
    this.asEffect = `${dotted}${place && isWritten(source, at) ? ` (${place})` : ""}: ${cause}`;
  }
}

function isWritten({ input }: Source, at: Path): boolean {
  return Object.hasOwn(input, at[0]) && valueAt(longhand(input), at) !== undefined;
}

function optionOf(path: string, { givenBy = {} }: Overrides): string {
  return Object.hasOwn(givenBy, path) ? givenBy[path] : `set ${path}`;
}

/** A fault in the key `dotted`, which the override of the path `by` gave. */
export function overrideFault(overrides: Overrides, by: string, dotted: string, cause: string): InputError {
  return new OptionError([optionOf(by, overrides)], by === dotted ? cause : `${dotted}: ${cause}`);
}

/** A fault in the key `dotted`, whose value stands `at` a place that the source or one of the `changes` wrote. */
export function faultAt(
  source: Source,
  overrides: Overrides,
  changes: readonly Change[],
  { at, dotted, cause }: { at: Path; dotted: string; cause: string },
): InputError {
  // An override also makes the sections above its key, if the source lacks them.
  const wrote = ({ steps }: Change): boolean =>
    startsWith(at, steps) || (startsWith(steps, at) && !isWritten(source, at));
  const given = changes.findLast((change) => !change.at && wrote(change));
  if (given) {
    return overrideFault(overrides, given.dotted, given.steps.join(".") === dotted ? given.dotted : dotted, cause);
  }
  // A section that the source lacks is wholly the work of its overrides.
  const makers = Object.hasOwn(source.input, at[0]) ? [] : changes.filter((own) => !own.at && own.steps[0] === at[0]);
  const options = makers.map((change) => optionOf(change.dotted, overrides));
  return options.length > 0 ? new OptionError(options, `${dotted}: ${cause}`) : new KeyFault(source, at, dotted, cause);
}

/**
 * Checks a scenario under its overrides. An override can make another key invalid, so on a fault they are left out in
 * turn, to find those without which there is none.
 */
export function blamingOverrides<Result>(overrides: Overrides, check: (set: Tree) => Result): Result {
  const entries = Object.entries(overrides.set);
  const faultWithout = (paths: readonly string[]): string | undefined => {
    try {
      check(Object.fromEntries(entries.filter(([path]) => !paths.includes(path))));
      return undefined;
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  };
  try {
    return check(overrides.set);
  } catch (error) {
    if (!(error instanceof KeyFault) || entries.length === 0) throw error;
    const all = entries.map(([path]) => path);
    const ownFault = faultWithout(all);
    if (ownFault === error.message) throw error;
    const needed = all.length > 1 ? all.filter((path) => faultWithout([path]) === undefined) : [];
    if (needed.length === 0 && ownFault !== undefined) throw error;
    const options = (needed.length > 0 ? needed : all).map((path) => optionOf(path, overrides));
    throw new OptionError(options, error.asEffect);
  }
}

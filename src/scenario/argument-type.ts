import type { BuiltInScenario } from "./built-in-scenario.js";

/**
 * The type of a function's scenario, from the type of what it is `Given`. Modules may add any name and parameter, so a
 * call that has them, even untyped, takes its `Usual` type. The first branch is never taken: it lets the
 * compiler infer `Given` key by key, which also works where the argument has a generic type.
 * The index in the argument of `Expected` keeps it from inferring there too.
 */
export type ScenarioArgument<Given, Usual, Modules> = [Modules] extends [never]
  ? { [Key in keyof Given]: Given[Key] } | string
  : unknown extends Modules
    ? Usual
    : [Modules] extends [undefined]
      ? Expected<[Given][Given extends unknown ? 0 : never], BuiltIn<Usual>>
      : Usual;

type BuiltIn<Usual> = Usual extends string
  ? Usual
  : Usual extends readonly (infer Entry)[]
    ? readonly BuiltIn<Entry>[]
    : BuiltInScenario;

/**
 * `Known`, made to allow whatever in `Given` is too wide to be judged: a name that is only known to be a string, or a
 * section that may have any keys. Those are left to the run's own checks.
 */
type Expected<Given, Known> = unknown extends Given | Known
  ? unknown
  : Given extends readonly unknown[]
    ? ExpectedList<Given, Known>
    : Given extends object
      ? ExpectedSection<Given, Known>
      : Given extends undefined
        ? undefined
        : Known | Widened<Given, Known, string> | Widened<Given, Known, number> | Widened<Given, Known, boolean>;

type Widened<Given, Known, Wide> = [Wide] extends [Given] ? (Known extends Wide ? Wide : never) : never;

type ExpectedList<Given, Known> = Known extends readonly (infer Entry)[]
  ? { readonly [Position in keyof Given]: Expected<Given[Position], Entry> }
  : Known;

type ExpectedSection<Given, Known> = Known extends readonly unknown[] | string | number | boolean | null | undefined
  ? Known
  : string extends keyof Given
    ? Given
    : string extends keyof Known
      ? { [Key in keyof Given]: Expected<Given[Key], Known[Key & keyof Known]> }
      : // `Known & Given` itself would collapse to `never` where a name is misspelt.
        { [Key in keyof (Known & { [Own in keyof Given]: unknown })]: ExpectedAt<Key, Given, Known> };

type ExpectedAt<Key, Given, Known> = Key extends keyof Known
  ? Key extends keyof Given
    ? Expected<Given[Key], Known[Key]>
    : Known[Key]
  : `unknown key: ${Key & (string | number)}`;

/** A change to one replay of a task, as data. Every draw stays as it was. */
export interface Intervention {
  /** Rows of readings that are not voiced. Their authors still believe them. */
  readonly mask?: readonly number[];
}

export const AS_RUN: Intervention = {};

export type Descriptions = Record<string, string>;

/** A section's own description, then those of its keys. */
export function section(path: string, about: string, keys: Descriptions): Descriptions {
  return { [path.replace(/(\[\]|\.NAME)$/, "")]: about, ...within(path, keys) };
}

export function within(path: string, keys: Descriptions): Descriptions {
  return Object.fromEntries(Object.entries(keys).map(([key, text]) => [`${path}.${key}`, text]));
}

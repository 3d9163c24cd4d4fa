/** For errors that quote the command line, where a queue's URL may stand in the wrong place or after a mistyped option. */
export function hideQueueUrls(message: string, given: readonly string[] = process.argv): string {
  return given.reduce((text, argument) => {
    const [url, scheme] = /(rediss?:\/\/).*[@?].*/is.exec(argument) ?? [];
    return url ? text.replaceAll(url, `${scheme}***`) : text;
  }, message);
}

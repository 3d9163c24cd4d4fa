/** The browser's own DOM stands in for linkedom's. The document is XML, so that a saved figure is well formed. */
export function parseHTML(): { document: Document } {
  return { document: document.implementation.createDocument("http://www.w3.org/1999/xhtml", "html") };
}

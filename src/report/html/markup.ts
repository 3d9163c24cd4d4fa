import { printable } from "../text.js";

/** As `printable`, and also without characters that XML forbids or that reverse the direction of later text. */
export function legible(text: string): string {
  return printable(text).replace(/[\p{Cs}\ufffe\uffff\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** For an element or a quoted attribute, in HTML or XML. */
export function escaped(text: string): string {
  return legible(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function element(tag: string, text: string, attributes = ""): string {
  return `<${tag}${attributes && ` ${attributes}`}>${escaped(text)}</${tag}>`;
}

/** Escaped text, in which a key between backticks is set as code. */
export function prose(text: string): string {
  return escaped(text).replace(/`([^`]+)`/g, "<code>$1</code>");
}

/** A link that holds the file itself, so that it still works when the page is sent on alone. */
export function download(words: string, file: string, type: string, content: string): string {
  const address = `data:${type};base64,${Buffer.from(content).toString("base64")}`;
  return element("a", words, `class="save" download="${escaped(file)}" href="${address}"`);
}

import { html, say } from "./dom.js";

/** A command that gives again what stands above it. One click selects it all. */
export class CommandBox {
  private readonly code = html("pre", { tabindex: 0 });
  readonly element: HTMLElement;

  constructor(name: string, words = "The command that gives these numbers") {
    this.element = html("details", { class: "command", "data-command": name }, html("summary", {}, words), this.code);
  }

  show(command: string | undefined): void {
    this.element.hidden = command === undefined;
    say(this.code, command ?? "");
  }
}

/** A ref for what appears in answer to a press, perhaps out of sight on a phone. */
export function bringIntoView(element: Element | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

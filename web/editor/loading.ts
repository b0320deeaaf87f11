// The page's side of the editor's script.
import { load } from "../engine/loading";

export interface Editor {
  setText(text: string): void;
  goTo(line: number): void;
  destroy(): void;
}

interface Options {
  text: string;
  label: string;
  onChange: (text: string) => void;
  onRun: () => void;
}

export type CreateEditor = (parent: HTMLElement, options: Options) => Editor;

const loaded = (): CreateEditor | undefined => Reflect.get(window, "createLinregEditor");

/** The security policy lets this one script in by its hash. */
export async function loadEditor(): Promise<CreateEditor> {
  if (!loaded()) {
    const files = await load(["editor"], new AbortController().signal, () => {})[0];
    const script = document.createElement("script");
    script.textContent = new TextDecoder().decode(files["editor.js"]);
    document.head.append(script);
  }
  return loaded() as CreateEditor;
}

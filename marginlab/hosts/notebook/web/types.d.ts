/** The part of anywidget's model that every notebook program has. */
interface WidgetModel {
  get(name: string): any;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object): void;
  on(event: string, listener: (message: any) => void): void;
  off(event: string, listener: (message: any) => void): void;
}

/** A change of the scene by Python, or by the view that `view` names. */
interface SceneChange {
  patch: Scene;
  version: number;
  view?: string;
  /** Of the page, if that has changed too. */
  config?: Config;
  notice?: string;
}

type Channel = import("./channel.js").Channel;

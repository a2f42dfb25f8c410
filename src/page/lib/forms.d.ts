// What filling and submitting a form needs of the DOM.

interface DomEvent {
  keyCode?: number;
  which?: number;
}

interface DomElement {
  /** These two are missing below mode 9. */
  hasOwnProperty(name: string): boolean;
  propertyIsEnumerable(name: string): boolean;
  cloneNode(deep?: boolean): DomElement;
  onsubmit?: unknown;
  validity?: { valid: boolean };
  willValidate?: boolean;
  insertAdjacentText(where: string, text: string): void;
  /** A field of that name hides it. */
  requestSubmit?: unknown;
}

interface DomDocument {
  charset?: string;
  characterSet?: string;
  execCommand(command: string, showsInterface: boolean, value: string): boolean;
}

interface PageRequest {
  readyState: number;
  status?: number;
}

interface WrappedFunction<Result> {
  apply(self: unknown, args: unknown): Result;
}

interface DomWindow {
  MessageChannel: new () => { port1: { onmessage: unknown }; port2: { postMessage(message: unknown): void } };
  Date: new () => { getTime(): number };
  XMLHttpRequest?: { new (): PageRequest; prototype?: { send?: WrappedFunction<void> } };
  ActiveXObject?: new (name: string, server?: string) => PageRequest;
  fetch?: WrappedFunction<{ then(done: () => void, failed: () => void): unknown }>;
}

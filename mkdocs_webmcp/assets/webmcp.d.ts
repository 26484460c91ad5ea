// The parts of WebMCP that the scripts use, which TypeScript's DOM library lacks.

interface Document {
  modelContext?: EventTarget & {
    registerTool(tool: object, options?: object): Promise<void>;
    unregisterTool?(name: string): void;
    getTools?: unknown;
  };
}

interface SubmitEvent {
  agentInvoked?: boolean;
  respondWith(answer: unknown): void;
}

interface Window {
  /** Aborted once the runtime has taken over from the inline script. */
  mkdocsWebmcp?: AbortController;
  mkdocsWebmcpWords?: Record<string, string>;
}

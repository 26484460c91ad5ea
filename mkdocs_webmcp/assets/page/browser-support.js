// Whether the browser has the newest APIs that forms use. Safari has them all since 17.4, which `bundle.js` targets.

export const isBrowserSupported = () =>
  "any" in AbortSignal &&
  "canParse" in URL &&
  "checkVisibility" in Element.prototype &&
  "showPopover" in HTMLElement.prototype &&
  "toSorted" in Array.prototype &&
  "unicodeSets" in RegExp.prototype;

// Loads with the first call that arrives through `registerTool`.

export { takeImperativeCall as default } from "../agents/imperative.js";

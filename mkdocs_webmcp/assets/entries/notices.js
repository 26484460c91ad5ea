// For a form that sends something: reports how that ended, if the person has moved on.

export { tellOutcome as default } from "../views/notice.js";

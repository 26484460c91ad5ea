// For a form that sends something: tells how that ended, if the person has moved on.

export { tellOutcome as default } from "../views/notice.js";

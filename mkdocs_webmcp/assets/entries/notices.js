// For a form that sends something: tells how that ended, if the person has moved on.

import { tellOutcome } from "../views/notice.js";

export default { tellOutcome };

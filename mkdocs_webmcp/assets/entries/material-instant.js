import { leaveLinksWithinToBrowser } from "../page/links-within.js";

leaveLinksWithinToBrowser();

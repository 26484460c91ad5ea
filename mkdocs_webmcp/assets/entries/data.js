import { prepare } from "../core/templates/data.js";
import { fetchList } from "../form/files.js";

/** @type {import("../form/session.js").Script} */
export default {
  prepare,
  connect: ({ parts }, { retrying }) => ({
    data: new Map(),
    dataFile: retrying((tries) => fetchList("data", parts, tries)),
  }),
};

import { commandFor } from "../core/requests/curl.js";
import { request } from "../core/requests/fetch.js";
import { writesEmptyList, wrongPrivateValues } from "../core/requests/request.js";
import { provide } from "../generated/generated-forms.js";
import { Credentials } from "../requests/credentials.js";
import { send } from "../requests/transport.js";
import * as replies from "../views/reply.js";

provide("requests", {
  commandFor,
  Credentials,
  request,
  send,
  writesEmptyList,
  wrongPrivateValues,
  ...replies,
});

// The two ways in which a request can fail.

export const PARSE_ERROR = -32700;
export const INVALID_REQUEST = -32600;
export const METHOD_NOT_FOUND = -32601;
export const INVALID_PARAMS = -32602;
export const INTERNAL_ERROR = -32603;
export const HEADER_MISMATCH = -32020;
export const UNSUPPORTED_VERSION = -32022;

/** The request is not what the protocol asks for. */
export class ProtocolError extends Error {
  /**
   * @param {number} status of HTTP
   * @param {number} code of JSON-RPC
   * @param {string} message
   * @param {object} [data]
   */
  constructor(status, code, message, data) {
    super(message);
    this.status = status;
    this.code = code;
    this.data = data;
  }
}

/** The site cannot give what the request needs. */
export class SiteError extends Error {}

/** @type {(error: unknown) => boolean} With no memory left for an error, Python's engine throws null. */
export const isOutOfMemory = (error) => /^(\w*Error: )?(null$|out of memory)/.test(`${error}`);

/** The two ways in which a request to the bridge fails. */

/** The protocol's error codes that a client acts on. */
export const WRONG_SECRET = 401;
export const NOT_FOUND = 404;
export const CONFLICT = 409;
export const TRY_LATER = 503;
export const TOO_LARGE = 1009;
export const INTERNAL_ERROR = -32603;

/**
 * The bridge answered with an error. `field` is the path of the parameter at fault, if one is, and `reason` is the
 * message with no such path, or file's, in front.
 */
export class Refusal extends Error {
  /** @param {{ code: number, message: string, data?: { field?: string, cause?: string } }} error */
  constructor(error) {
    super(error.message);
    this.code = error.code;
    this.field = error.data?.field;
    this.reason = error.data?.cause ?? error.message;
  }
}

/** No answer came, so the bridge may or may not have had the request. */
export class Offline extends Error {}

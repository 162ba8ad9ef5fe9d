/** Where the site is. Its scripts are in a folder of their own for each version. */

export const VERSION = new URL("../", import.meta.url);
export const ROOT = new URL("../", VERSION);

/** What this site's storage is called. Another site on the same host has a campaign of its own. */
export const NAME = `site ${ROOT.pathname}`;
